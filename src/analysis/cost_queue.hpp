#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <vector>

#include "analysis/relaxed_task.hpp"

namespace plansat {

/// A monotone priority queue for Dijkstra's algorithm: no pushed cost may be below the last popped one. Small
/// costs go into buckets, and the others into a radix heap (Ahuja et al. 1990).
template <class T>
class CostQueue {
public:
    struct Entry {
        RelaxedCost cost;
        T value;
    };

    bool empty() const { return size_ == 0; }

    void clear() {
        for (; size_ != 0 && bucket_index_ < bucket_count; ++bucket_index_) {
            size_ -= buckets_[bucket_index_].size();
            buckets_[bucket_index_].clear();
        }
        if (size_ != 0) {
            for (std::vector<Entry>& bin : bins_) bin.clear();
        }
        size_ = 0;
        bucket_index_ = 0;
        min_heap_cost_ = 0;
        bucket_entry_count_ = 0;
    }

    void push(RelaxedCost cost, T value) {
        assert(cost >= static_cast<RelaxedCost>(bucket_index_) && cost >= min_heap_cost_);
        ++size_;
        if (cost < static_cast<RelaxedCost>(bucket_count)) {
            ++bucket_entry_count_;
            buckets_[static_cast<std::size_t>(cost)].push_back(value);
        } else {
            get_bin(cost).push_back({cost, value});
        }
    }

    Entry pop() {
        assert(!empty());
        --size_;
        if (bucket_entry_count_ == 0) return pop_radix_heap();
        --bucket_entry_count_;
        while (buckets_[bucket_index_].empty()) ++bucket_index_;
        const T value = buckets_[bucket_index_].back();
        buckets_[bucket_index_].pop_back();
        return {static_cast<RelaxedCost>(bucket_index_), value};
    }

private:
    /// Covers unit-cost tasks, and is still fast to scan when most buckets are empty.
    static constexpr std::size_t bucket_count = 256;

    std::vector<Entry>& get_bin(RelaxedCost cost) {
        return bins_[static_cast<std::size_t>(
            std::bit_width(static_cast<std::uint64_t>(cost ^ min_heap_cost_)))];
    }

    Entry pop_radix_heap() {
        if (bins_[0].empty()) {
            std::vector<Entry>& lowest_bin =
                *std::ranges::find_if(bins_, [](const auto& bin) { return !bin.empty(); });
            min_heap_cost_ = lowest_bin.front().cost;
            for (const Entry& entry : lowest_bin) min_heap_cost_ = std::min(min_heap_cost_, entry.cost);
            for (const Entry& entry : lowest_bin) get_bin(entry.cost).push_back(entry);
            lowest_bin.clear();
        }
        const Entry entry = bins_[0].back();
        bins_[0].pop_back();
        return entry;
    }

    std::array<std::vector<T>, bucket_count> buckets_;
    std::array<std::vector<Entry>, 64> bins_;
    std::size_t size_ = 0;
    std::size_t bucket_entry_count_ = 0;
    std::size_t bucket_index_ = 0;
    RelaxedCost min_heap_cost_ = 0;
};

}  // namespace plansat
