#include "heuristics/incremental_landmark_cut.hpp"

#include <algorithm>
#include <cassert>

namespace plansat {

IncrementalLmCut::IncrementalLmCut(const RelaxedTask& relaxed, CostType costs, std::size_t max_cut_bytes)
    : relaxed_(relaxed),
      costs_(costs),
      max_cut_bytes_(max_cut_bytes),
      lmcut_(relaxed, costs),
      cut_cost_by_operator_(relaxed.task.operators.size()) {}

std::size_t IncrementalLmCut::count_cut_bytes() const {
    return cuts_.members.get_values().size_bytes() +
           cuts_.costs.size() * (sizeof(RelaxedCost) + sizeof(CutId)) + cut_lists_.get_values().size_bytes();
}

std::span<const CutId> IncrementalLmCut::get_cuts(SearchNodeId node) const {
    if (!node.is_valid() || !is_evaluated(node)) return {};
    return cut_lists_[CutListId(node_lists_[node].index() - discarded_list_count_)];
}

Cost IncrementalLmCut::evaluate(SearchNodeId node, SearchEdge<SearchNodeId> edge, const State& state,
                                Work& work) {
    if (count_cut_bytes() > max_cut_bytes_) {
        discarded_list_count_ += cut_lists_.size();
        cut_lists_ = {};
        cuts_ = {};
    }
    const Work previous_work = lmcut_.get_work();
    Cost inherited_cost = 0;
    node_cuts_.clear();
    for (const CutId cut : get_cuts(edge.parent)) {
        const std::span<const OpId> members = cuts_.members[cut];
        work += static_cast<Work>(10 + members.size() / 2);
        if (std::ranges::contains(members, edge.op)) continue;
        lmcut_.assume_cut(members, cuts_.costs[cut]);
        inherited_cost = saturating_sum(inherited_cost, get_cut_cost(cut));
        node_cuts_.push_back(cut);
    }
    const std::size_t first_new_cut = cuts_.costs.size();
    const Cost remaining_cost = lmcut_.evaluate(state, std::numeric_limits<Work>::max(), &cuts_);
    work += lmcut_.get_work() - previous_work;
    if (remaining_cost == unreachable) return unreachable;

    for (const CutId cut : IdRange<CutId>(first_new_cut, cuts_.costs.size())) node_cuts_.push_back(cut);
    node_lists_.grow_to(node);
    node_lists_[node] = CutListId(cut_lists_.add(node_cuts_).index() + discarded_list_count_);
    return saturating_sum(inherited_cost, remaining_cost);
}

void IncrementalLmCut::prepare_expansion(SearchNodeId node, std::span<const OpId> ops, Work& work) {
    assert(is_evaluated(node));
    for (const OpId op : ops) cut_cost_by_operator_[op] = 0;
    total_cut_cost_ = 0;
    for (const CutId cut : get_cuts(node)) {
        const Cost cost = get_cut_cost(cut);
        for (const OpId op : cuts_.members[cut])
            cut_cost_by_operator_[op] = saturating_sum(cut_cost_by_operator_[op], cost);
        total_cut_cost_ = saturating_sum(total_cut_cost_, cost);
        work += static_cast<Work>(5 + cuts_.members[cut].size());
    }
}

}  // namespace plansat
