// The add effects of all actions, with the conditions and deletes that invariant synthesis checks them
// against.
#pragma once

#include <optional>
#include <tuple>
#include <vector>

#include "grounding/reachability.hpp"

namespace plansat::grounding {

/// An invariant has parameters, and for each of their values says that at most one of some atoms is true. A
/// part gives those atoms for one predicate.
struct InvariantPart {
    pddl::PredicateId predicate;
    Columns parameters;  ///< the column of each invariant parameter; the other columns are counted
};

/// A set of parts, at most one for each predicate, that grows and shrinks like a stack.
class InvariantCandidate {
public:
    explicit InvariantCandidate(std::size_t predicate_count) : part_indices_(predicate_count, no_index) {}

    void push(InvariantPart part);
    void pop();
    const std::vector<InvariantPart>& get_parts() const { return parts_; }
    const InvariantPart* find(pddl::PredicateId predicate) const {
        return part_indices_[predicate] == no_index ? nullptr : &parts_[part_indices_[predicate]];
    }
    /// Independent of the order of the parts.
    std::size_t get_hash() const { return hash_; }

private:
    static constexpr std::size_t no_index = ~std::size_t{0};
    std::vector<InvariantPart> parts_;
    IdVector<pddl::PredicateId, std::size_t> part_indices_;
    std::size_t hash_ = 0;
};

using AddEffectId = Id<struct AddEffectTag>;
using EffectContextId = Id<struct EffectContextTag>;

/// An add effect, under one disjunct of its action's precondition.
struct AddEffect {
    const pddl::Effect* effect;
    EffectContextId context;
};

class AddEffectIndex {
public:
    AddEffectIndex(const ActionSchemas& schemas, const Instances& instances, const pddl::LiftedTask& lifted);

    const AddEffect& operator[](AddEffectId id) const { return add_effects_[id]; }
    std::size_t size() const { return add_effects_.size(); }
    std::span<const AddEffectId> get_by_predicate(pddl::PredicateId predicate) const {
        return by_predicate_[predicate];
    }
    /// The add effects that may fire together with `id`, including `id`.
    IdRange<AddEffectId> get_siblings(AddEffectId id) {
        const IdRange<AddEffectId> result = contexts_[add_effects_[id].context].siblings;
        comparison_count_ += result.size();
        return result;
    }
    /// Returns and resets the number of comparisons, which dominate on actions with very many effects.
    std::size_t take_comparison_count() { return std::exchange(comparison_count_, 0); }

    /// Whether the added atom must be true already.
    bool is_redundant_add(AddEffectId id) const;
    /// The atoms that must be true for the effect to fire, and are deleted whenever it does.
    std::span<const pddl::Atom* const> get_consumed_atoms(AddEffectId id);
    /// Whether `first` and `second` can add different atoms of one instance of `candidate`, in a state where
    /// it holds.
    bool may_add_two_atoms(AddEffectId first, AddEffectId second, const InvariantCandidate& candidate);

private:
    struct EffectContext {
        pddl::ActionId action;
        std::vector<LiftedLiteral> required;
        IdRange<AddEffectId> siblings{0};
        std::optional<std::vector<const pddl::Atom*>> consumed{};
    };

    void add_disjunct(pddl::ActionId action, const Disjunct& disjunct);
    void add_context(pddl::ActionId action, std::vector<LiftedLiteral> required,
                     std::span<const pddl::Effect* const> effects);
    bool is_deleted(const pddl::Atom& atom, AddEffectId id) const;
    bool may_equal(pddl::ActionId action, VariableId parameter, Term other);

    const ActionSchemas& schemas_;
    const Instances& instances_;
    const pddl::LiftedTask& lifted_;
    IdVector<AddEffectId, AddEffect> add_effects_;
    IdVector<EffectContextId, EffectContext> contexts_;
    JaggedArray<pddl::PredicateId, AddEffectId> by_predicate_;
    std::size_t comparison_count_ = 0;
    HashMap<std::tuple<pddl::ActionId, VariableId, VariableId, ObjectId>, bool> may_equal_;
};

}  // namespace plansat::grounding
