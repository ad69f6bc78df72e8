// Adds to the estimate of another evaluator the novelty of the state among those with similar estimates
// (NOLAN: Corrêa and Seipp 2025). It reports the same dead ends as that evaluator.
#pragma once

#include "heuristics/evaluator.hpp"
#include "heuristics/novelty.hpp"

namespace plansat {

/// A `DeferredEvaluator`. `GetPartition` maps an estimate of `Inner` to a `NoveltyTable::PartitionKey`.
template <DeferredEvaluator<State> Inner, class GetPartition>
class NoveltyEvaluator {
public:
    struct Estimate : Inner::Estimate {
        int novelty = NoveltyTable::not_novel;
    };

    NoveltyEvaluator(Inner inner, GetPartition get_partition, NoveltyTable table)
        : inner_(std::move(inner)), get_partition_(get_partition), table_(std::move(table)) {}

    void start_path(StateId parent) { inner_.start_path(parent); }
    void extend_path(const State& parent, const State& state) { inner_.extend_path(parent, state); }

    std::optional<Estimate> evaluate(StateId id, StateId parent, const State& state,
                                     const State* parent_state, Work& work) {
        partitions_.grow_to(id);
        const auto estimate = inner_.evaluate(id, parent, state, parent_state, work);
        if (!estimate) return std::nullopt;
        const NoveltyTable::PartitionKey key = get_partition_(*estimate);
        partitions_[id] = key;
        const bool shares_partition = parent.is_valid() && partitions_[parent] == key;
        return Estimate{*estimate,
                        table_.record_state(key, state, shares_partition ? parent_state : nullptr, work)};
    }

    std::size_t get_byte_count() const {
        return inner_.get_byte_count() + table_.get_byte_count() + partitions_.get_byte_count();
    }

private:
    Inner inner_;
    [[no_unique_address]] GetPartition get_partition_;
    NoveltyTable table_;
    Arena<StateId, NoveltyTable::PartitionKey> partitions_;
};

}  // namespace plansat
