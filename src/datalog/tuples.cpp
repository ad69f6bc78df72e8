#include "datalog/tuples.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>

#include "util/checked_growth.hpp"

namespace plansat::datalog {
namespace {

/// The hash map is replaced by an array once that needs at most this many slots for each tuple.
constexpr std::uint64_t direct_slots_per_tuple = 512;
/// A larger array does not fit in the cache, so `dense_slots_per_tuple` applies to it.
constexpr std::uint64_t max_sparse_slots = 1U << 20U;
/// The threshold for arrays with more than `max_sparse_slots` slots.
constexpr std::uint64_t dense_slots_per_tuple = 64;
/// The base for keys that overflow 64 bits. Any large odd number distributes them well.
constexpr std::uint64_t wrapping_base = 0x9E3779B97F4A7C15;

}  // namespace

std::vector<TupleId> TupleList::get_sorted_ids(std::size_t object_count) const {
    std::vector<TupleId> order;
    reserve_extra(order, size_);
    for (const TupleId id : get_ids()) {
        check_limits(2);
        order.push_back(id);
    }
    const auto is_less = [&](TupleId a, TupleId b) {
        check_limits(10);
        const Tuple left = (*this)[a];
        const Tuple right = (*this)[b];
        return std::ranges::lexicographical_compare(left, right);
    };
    if (size_ < object_count) {
        std::ranges::sort(order, is_less);
        return order;
    }
    // Radix sort, least significant column first.
    std::vector<TupleId> next;
    extend_checked(next, size_);
    std::vector<std::uint32_t> starts;
    for (std::size_t column = arity_; column-- > 0;) {
        starts.assign(object_count + 1, 0);
        for (const TupleId id : get_ids()) {
            check_limits(2);
            ++starts[(*this)[id][column].index() + 1];
        }
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        for (const TupleId id : order) {
            check_limits(10);
            next[starts[(*this)[id][column].index()]++] = id;
        }
        order.swap(next);
    }
    return order;
}

TupleSet::TupleSet(std::size_t arity, std::size_t object_count) : tuples_(arity), base_(object_count) {
    for (std::size_t column = 0; column < arity && keys_are_unique_; ++column) {
        keys_are_unique_ = !__builtin_mul_overflow(key_count_, base_, &key_count_);
    }
    if (!keys_are_unique_) base_ = wrapping_base;
}

void TupleSet::insert_key(std::uint64_t key, TupleId id) {
    check_limits();
    const std::uint64_t slots_per_tuple =
        key_count_ <= max_sparse_slots ? direct_slots_per_tuple : dense_slots_per_tuple;
    if (direct_.empty() && keys_are_unique_ && key_count_ <= slots_per_tuple * size()) {
        extend_checked(direct_, key_count_);
        for (const auto& [old_key, old_id] : hashed_) {
            check_limits(20);
            direct_[old_key] = old_id;
        }
        hashed_ = decltype(hashed_)();
    }
    if (direct_.empty()) {
        reserve_entry(hashed_);
        while (!hashed_.emplace(key, id).second) ++key;
    } else {
        assert(!direct_[key].is_valid());
        direct_[key] = id;
    }
}

}  // namespace plansat::datalog
