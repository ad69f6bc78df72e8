// The planning graph of Blum and Furst, "Fast planning through planning graph analysis" (1997).
#pragma once

#include <deque>

#include "analysis/bit_matrix.hpp"
#include "task/task.hpp"

namespace plansat {

/// The facts and fact pairs that can hold after each number of steps whose operators are valid in every
/// order.
///
/// It overapproximates: negative conditions and derived facts count as true, and a conditional effect adds
/// but never deletes. A layer takes time quadratic in its operators, so it is built on demand.
class PlanningGraph {
public:
    struct Layer {
        BitMatrix reachable_pairs;
        std::vector<OpId> operators;  ///< whose preconditions this layer admits

        bool contains(FactId fact) const { return reachable_pairs.test(fact.index(), fact.index()); }
        bool are_mutex(FactId a, FactId b) const { return !reachable_pairs.test(a.index(), b.index()); }
        /// Whether the positive `literals` are all in this layer, and pairwise not mutex.
        bool admits(std::span<const Literal> literals) const;
    };

    explicit PlanningGraph(const Task& task);

    /// The reference stays valid.
    const Layer& get_layer(int time);
    /// Whether all later layers equal this one.
    bool has_levelled_off(int time) { return &get_layer(time) == &get_layer(time + 1); }
    /// Whether `a` and `b` can never share a step: one deletes a precondition or add effect of the other, or
    /// they share an operator group.
    bool are_interfering(OpId a, OpId b) const;
    /// Whether `a` and `b` have preconditions that are mutex in `layer` (competing needs).
    bool have_competing_needs(const Layer& layer, OpId a, OpId b) const;

private:
    void push_layer(BitMatrix reachable_pairs);
    BitMatrix compute_next_pairs(const Layer& layer) const;
    bool deletes_required_fact(OpId a, OpId b) const;

    const Task& task_;
    JaggedArray<OpId, FactId> adds_;
    JaggedArray<OpId, FactId> deletes_;
    JaggedArray<OpId, GroupId> groups_;
    std::deque<Layer> layers_;
    bool has_fixpoint_ = false;
};

}  // namespace plansat
