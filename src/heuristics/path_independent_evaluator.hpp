// Adapts an admissible `StateEvaluator`, such as a registered `Heuristic`, to `AdmissibleEvaluator`.
#pragma once

#include <memory>

#include "heuristics/evaluator.hpp"

namespace plansat {

template <class Inner>
class PathIndependentEvaluator {
public:
    explicit PathIndependentEvaluator(std::unique_ptr<Inner> inner) : inner_(std::move(inner)) {}

    bool is_evaluated(SearchNodeId node) const {
        return node.index() < is_evaluated_.size() && is_evaluated_[node] != 0;
    }

    template <class S>
        requires StateEvaluator<Inner&, S>
    Cost evaluate(SearchNodeId node, SearchEdge<SearchNodeId> /*edge*/, const S& state, Work& work) {
        is_evaluated_.grow_to(node);
        is_evaluated_[node] = 1;
        return inner_->evaluate(state, work);
    }

    void prepare_expansion(SearchNodeId /*node*/, std::span<const OpId> /*ops*/, Work& /*work*/) const {}
    Cost get_successor_bound(OpId /*op*/) const { return 0; }
    std::size_t get_byte_count() const { return is_evaluated_.get_byte_count(); }

private:
    std::unique_ptr<Inner> inner_;
    Arena<SearchNodeId, std::uint8_t> is_evaluated_;
};

}  // namespace plansat
