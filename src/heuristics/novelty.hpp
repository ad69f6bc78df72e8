// The novelty of a state among those of its partition (Lipovetzky and Geffner 2012, 2017): 1 if it is the
// first to hold some fact, 2 if it is the first to hold some pair of facts, and 3 otherwise.
// It only orders states: it estimates no cost and proves no dead end.
#pragma once

#include "task/task.hpp"
#include "util/arena.hpp"
#include "util/hash.hpp"
#include "util/work.hpp"

namespace plansat {

class NoveltyTable {
public:
    using PartitionKey = std::uint64_t;
    static constexpr int not_novel = 3;

    /// Once pairs have filled `max_pair_bytes` bytes, or if the task is too large for them, it looks at
    /// single facts.
    NoveltyTable(const Task& task, std::size_t max_pair_bytes);

    static PartitionKey make_partition_key(std::uint32_t first, std::uint32_t second) {
        return (PartitionKey{first} << 32U) + second;
    }

    /// Records `state` and returns its novelty. `recorded_state` is null, or a state already recorded under
    /// `key`, whose pairs are then skipped.
    int record_state(PartitionKey key, const State& state, const State* recorded_state, Work& work);
    std::size_t get_byte_count() const { return rows_.get_byte_count() + partition_bytes_; }

private:
    using RowId = Id<struct NoveltyRowTag>;
    struct Partition {
        RowId seen;
        IdVector<FactId, RowId> seen_with;  ///< empty if pairs are not kept
    };

    Partition& get_partition(PartitionKey key);
    bool record_pairs(Partition& partition, FactId fact, const State& state, bool update_both_rows);

    std::size_t fact_count_;
    std::size_t max_pair_bytes_;
    std::size_t partition_bytes_ = 0;
    Arena<RowId, BitWord> rows_;
    HashMap<PartitionKey, Partition> partitions_;
};

}  // namespace plansat
