// Incremental LM-cut (Pommerening and Helmert 2013): a node inherits the cuts of its parent that do not
// contain its operator. Their sum is a bound that needs no exploration, and an evaluation computes only the
// other cuts. Admissible and safe on every task. Path-dependent, and not consistent.
#pragma once

#include "heuristics/evaluator.hpp"
#include "heuristics/landmark_cut.hpp"

namespace plansat {

/// An `AdmissibleEvaluator`.
class IncrementalLmCut {
public:
    /// Discards all stored cuts whenever they exceed `max_cut_bytes`.
    IncrementalLmCut(const RelaxedTask& relaxed, CostType costs, std::size_t max_cut_bytes);

    bool is_evaluated(SearchNodeId node) const {
        return node.index() < node_lists_.size() && node_lists_[node].is_valid() &&
               node_lists_[node].index() >= discarded_list_count_;
    }
    Cost evaluate(SearchNodeId node, SearchEdge<SearchNodeId> edge, const State& state, Work& work);
    void prepare_expansion(SearchNodeId node, std::span<const OpId> ops, Work& work);
    Cost get_successor_bound(OpId op) const { return total_cut_cost_ - cut_cost_by_operator_[op]; }
    /// Includes the spare capacity of the cut arrays.
    std::size_t get_byte_count() const { return node_lists_.get_byte_count() + 2 * count_cut_bytes(); }

private:
    using CutListId = Id<struct CutListTag>;

    std::span<const CutId> get_cuts(SearchNodeId node) const;
    std::size_t count_cut_bytes() const;
    Cost get_cut_cost(CutId cut) const {
        return costs_ == CostType::Unit ? cuts_.costs[cut] : relaxed_.unscale_cost(cuts_.costs[cut]);
    }

    const RelaxedTask& relaxed_;
    CostType costs_;
    std::size_t max_cut_bytes_;
    LmCut lmcut_;
    Cuts cuts_;
    JaggedArray<CutListId, CutId> cut_lists_;
    Arena<SearchNodeId, CutListId> node_lists_;  ///< offset by the `discarded_list_count_` at the evaluation
    std::size_t discarded_list_count_ = 0;
    std::vector<CutId> node_cuts_;

    // For the node being expanded: the cost of all its cuts, and of those that contain each operator.
    Cost total_cut_cost_ = 0;
    IdVector<OpId, Cost> cut_cost_by_operator_;
};

}  // namespace plansat
