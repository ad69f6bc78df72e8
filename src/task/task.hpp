// The ground task that every engine works on.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "task/literal.hpp"
#include "task/names.hpp"
#include "task/state.hpp"
#include "util/cost.hpp"
#include "util/jagged_array.hpp"

namespace plansat {

using EffectId = Id<struct EffectTag>;
using AxiomId = Id<struct AxiomTag>;
using GroupId = Id<struct GroupTag>;

enum class FactKind : std::uint8_t {
    Basic,      ///< changed by operators
    Derived,    ///< true only where an axiom derives it
    Auxiliary,  ///< derived, and introduced by the grounder for a subformula
};

struct Fact {
    NameId name;
    FactKind kind = FactKind::Basic;
};

struct Operator {
    NameId name;  ///< several operators may share one, such as the disjuncts of an `or`
    Cost cost = 1;
};

struct ConditionalEffect {
    OpId op;
    Literal result;
};

struct Axiom {
    FactId head;
    std::uint32_t stratum = 0;
};

/// An operator reads all its conditions in the old state, then deletes, then adds. Derived facts are the
/// least fixed point of the axioms, stratum by stratum.
///
/// Every list of literals is sorted and names a fact at most once. Only a goal may contradict itself.
struct Task {
    std::string name;
    std::shared_ptr<const Names> names;
    int cost_decimals = 0;

    IdVector<FactId, Fact> facts;
    State initial;  ///< with its derived facts
    std::vector<Literal> goal;

    IdVector<OpId, Operator> operators;
    JaggedArray<OpId, Literal> preconditions;
    JaggedArray<OpId, Literal> effects;  ///< the unconditional ones: a negative literal is a delete

    /// Sorted by operator. No conditional effect touches a fact that its operator always adds.
    IdVector<EffectId, ConditionalEffect> conditional_effects;
    JaggedArray<EffectId, Literal> effect_conditions;
    IdVector<OpId, std::uint32_t> conditional_effects_end;

    /// Sorted by stratum. The axioms of one head share a stratum, and negate only lower strata.
    IdVector<AxiomId, Axiom> axioms;
    JaggedArray<AxiomId, Literal> axiom_bodies;

    /// At most one fact of a group holds in any reachable state. Basic facts only.
    JaggedArray<GroupId, FactId> mutex_groups;
    /// At most one operator of a group shares a step. Only a ground model declares these.
    JaggedArray<GroupId, OpId> operator_groups;

    OpId add_operator(Operator op, std::span<const Literal> precondition, std::span<const Literal> effect);
    /// Adds a conditional effect to the most recently added operator.
    void add_conditional_effect(std::span<const Literal> condition, Literal result);
    void add_axiom(Axiom axiom, std::span<const Literal> body);

    IdRange<EffectId> get_conditional_effects(OpId op) const {
        return {op.index() == 0 ? 0 : conditional_effects_end[OpId(op.index() - 1)],
                conditional_effects_end[op]};
    }
    std::size_t get_literal_count() const { return 2 * facts.size(); }
    IdRange<Literal> get_literals() const { return IdRange<Literal>(get_literal_count()); }
    bool is_derived(FactId fact) const { return facts[fact].kind != FactKind::Basic; }
    /// Whether every operator costs exactly 1.
    bool has_unit_costs() const;

    std::string get_text(FactId fact) const;
    std::string get_text(Literal literal) const;
    /// In plan file syntax, with parentheses.
    std::string get_text(OpId op) const;
};

}  // namespace plansat
