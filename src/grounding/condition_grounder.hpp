#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "datalog/join.hpp"
#include "grounding/fact_table.hpp"
#include "util/checked_growth.hpp"

namespace plansat::grounding {

/// Turns the conditions of one action, axiom or goal into conjunctions of ground literals. Rigid and
/// unreachable atoms are constant-folded, quantifiers are expanded, and a disjunction becomes an auxiliary
/// fact. The conditions must outlive the grounder.
class ConditionGrounder {
public:
    ConditionGrounder(const pddl::Variables& variables, Database& database, FactTable& facts);

    Binding& get_binding() { return binding_; }

    /// Appends the literals of `condition` to `out`. Returns false if it can never hold.
    bool conjoin(const Condition& condition, std::vector<Literal>& out) {
        return condition.kind == Condition::Kind::Literal ? conjoin(condition.literal, out)
                                                          : conjoin_compound(condition, out);
    }
    /// Like `conjoin`, but a part that can never hold becomes a literal that is never true.
    void conjoin_goal(const Condition& condition, std::vector<Literal>& out);

    /// The values of `bound` for which all the literals may hold.
    Join make_join(std::span<const VariableId> bound, std::span<const LiftedLiteral> literals);
    /// The joins that enumerate the relevant values of a quantifier's variables.
    const std::vector<Join>& get_joins(const Condition& quantifier) {
        return get_quantifier(quantifier).joins;
    }
    /// Binds the first variables to `arguments`. Returns false if an argument is not of its variable's type.
    bool bind_if_well_typed(Tuple arguments);

    /// The literal's value under the binding, if it is the same in all reachable states.
    std::optional<bool> get_constant_value(LiftedLiteral literal) const {
        TupleId tuple;
        return evaluate_literal(literal, tuple);
    }

private:
    struct Quantifier {
        std::vector<Join> joins;  ///< together they skip only values that cannot decide anything
        std::vector<Term> free_terms;
        // Many operators agree on the free variables, so results are cached.
        TupleSet cache_keys;
        IdVector<TupleId, std::uint8_t> is_possible;
        JaggedArray<TupleId, Literal> results;
    };

    /// If the literal has no constant value, sets `tuple` to its atom.
    std::optional<bool> evaluate_literal(LiftedLiteral literal, TupleId& tuple) const {
        const BoundTerms row{literal.atom->terms, binding_};
        if (literal.is_equality) return (row[0] == row[1]) == literal.positive;
        const Relation& relation = std::as_const(database_)[literal.atom->predicate];
        tuple = relation.find(row);
        if (!tuple.is_valid() || relation.is_static) return tuple.is_valid() == literal.positive;
        return std::nullopt;
    }

    bool conjoin(LiftedLiteral literal, std::vector<Literal>& out) const {
        TupleId tuple;
        if (const std::optional<bool> value = evaluate_literal(literal, tuple)) return *value;
        reserve_extra(out);
        out.emplace_back(facts_.get_fact(literal.atom->predicate, tuple), literal.positive);
        return true;
    }

    bool conjoin_compound(const Condition& condition, std::vector<Literal>& out);
    bool conjoin_quantified(const Condition& condition, std::vector<Literal>& out);
    bool add_alternative(const Condition& condition, Alternatives& alternatives,
                         std::vector<Literal>& scratch);
    bool conjoin_disjunction(Alternatives alternatives, std::vector<Literal>& out);
    Quantifier& get_quantifier(const Condition& condition);

    const pddl::Variables& variables_;
    Database& database_;
    FactTable& facts_;
    Binding binding_;
    HashMap<const Condition*, std::unique_ptr<Quantifier>> quantifiers_;
};

/// Expands the auxiliary facts of a normalized `conjunction` into disjunctive normal form, if that has at
/// most `limit` disjuncts. Otherwise the result is `conjunction` itself.
Alternatives expand_auxiliary_facts(std::span<const Literal> conjunction, const FactTable& facts,
                                    std::size_t limit);

}  // namespace plansat::grounding
