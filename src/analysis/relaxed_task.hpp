// The delete relaxation of a task, as an AND/OR graph of actions and atoms.
#pragma once

#include "task/selection.hpp"
#include "util/bitset.hpp"

namespace plansat {

using AtomId = Id<struct AtomTag>;
using RelaxedId = Id<struct RelaxedTag>;

/// The relaxed cost of an unreachable atom.
inline constexpr Cost unreachable = std::numeric_limits<Cost>::max();

/// The cost type of the heuristics' inner loops, in units of `RelaxedTask::cost_divisor`.
using RelaxedCost = std::int64_t;
inline constexpr RelaxedCost infinite_relaxed_cost = std::numeric_limits<RelaxedCost>::max();

constexpr Cost widen_cost(RelaxedCost cost) { return cost == infinite_relaxed_cost ? unreachable : cost; }

Cost compute_cost_divisor(const Task& task);

/// Immutable, so threads can share it. The task must outlive it.
///
/// The first atoms are the literals; the others stand for conjunctions. A negated derived fact counts as
/// true, and so does a negative literal that neither the goal nor any condition mentions.
///
/// The first actions are the operators with their unconditional effects; the others are conditional effects,
/// axioms and conjunctions.
struct RelaxedTask {
    /// Longer conditions are split, so that a byte can count the unreached conditions of an action.
    static constexpr std::size_t max_condition_size = 254;

    /// Operators flagged in `omitted_operators` keep their ids, and never apply.
    explicit RelaxedTask(const Task& original, Flags<OpId> omitted_operators = {});

    static AtomId get_atom(Literal literal) { return AtomId(literal.index()); }
    static RelaxedId get_action(OpId op) { return RelaxedId(op.index()); }
    bool is_literal(AtomId atom) const { return atom.index() < task.get_literal_count(); }
    bool tracks(Literal literal) const { return literal.is_positive() || negated.holds(literal.get_fact()); }

    /// Visits the atoms that a state starts with, `true_atom` first.
    template <class Visit>
    void for_each_atom(const State& state, const Visit& visit) const {
        visit(true_atom);
        const std::span<const BitWord> words = state.get_words();
        state.for_each_true([&](FactId fact) { visit(get_atom(make_positive(fact))); });
        for (std::size_t i = 0; i < words.size(); ++i) {
            for_each_bit(negated.get_words()[i] & ~words[i], i * bits_per_word,
                         [&](std::size_t fact) { visit(get_atom(make_negative(FactId(fact)))); });
        }
    }

    /// Rounds down, which keeps a heuristic admissible.
    RelaxedCost get_scaled_cost(OpId op) const {
        const Cost cost = task.operators[op].cost;
        return static_cast<RelaxedCost>(cost_divisor == 1 ? cost : cost / cost_divisor);
    }
    /// Converts a sum of scaled costs to the task's unit.
    Cost unscale_cost(Cost cost) const {
        if (cost == unreachable || cost_divisor == 1) return cost;
        return std::min(cost, max_plan_cost / cost_divisor) * cost_divisor;
    }

    const Task& task;
    /// The least power of ten that makes every operator's cost small enough for sums in a `RelaxedCost`.
    Cost cost_divisor = compute_cost_divisor(task);
    Flags<OpId> omitted;
    State negated;      ///< the facts whose negative literal is tracked
    AtomId true_atom;   ///< always true: the condition of actions that have no other
    AtomId false_atom;  ///< never true: the condition of omitted operators
    std::size_t atom_count = 0;
    IdVector<RelaxedId, OpId> owners;  ///< whose cost an action has; invalid for an axiom or a conjunction
    JaggedArray<RelaxedId, AtomId> conditions;
    JaggedArray<RelaxedId, AtomId> results;
    JaggedArray<AtomId, RelaxedId> precondition_of;
    /// The actions that an operator owns beside `get_action(op)`.
    JaggedArray<OpId, RelaxedId> conditional_actions;

    /// The achievers of each atom. Computed by each call, as few callers need it.
    JaggedArray<AtomId, RelaxedId> index_achievers() const;
};

}  // namespace plansat
