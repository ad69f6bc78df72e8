// Container growth within the limits of the current context. A standard container that doubles copies all its
// elements at once, which can overshoot both the memory limit and the deadline. These functions call
// `check_allocation` first, and `check_limits` while they copy. After an `Interruption` the container's
// contents are unspecified.
#pragma once

#include <algorithm>
#include <iterator>
#include <span>
#include <vector>

#include "util/context.hpp"

namespace plansat {
namespace detail {

/// The number of elements that are written between two calls of `check_limits`.
inline constexpr std::size_t growth_chunk_size = 8192;

template <class T>
[[gnu::noinline]] void grow_vector(std::vector<T>& values, std::size_t extra_count) {
    // The unused capacity is not resident until it is written.
    check_allocation((values.size() + extra_count) * sizeof(T));
    std::vector<T> larger;
    larger.reserve(values.size() + std::max(values.size(), extra_count));
    for (std::span<T> rest = values; !rest.empty();) {
        const std::span<T> chunk = rest.first(std::min(rest.size(), growth_chunk_size));
        check_limits(static_cast<Work>(chunk.size_bytes()));
        larger.insert(larger.end(), std::make_move_iterator(chunk.begin()),
                      std::make_move_iterator(chunk.end()));
        rest = rest.subspan(chunk.size());
    }
    values.swap(larger);
}

template <class Table>
[[gnu::noinline]] void grow_table(Table& table) {
    // The bucket count doubles, and each bucket has one byte of metadata.
    check_allocation(2 * table.bucket_count() * (sizeof(typename Table::value_type) + 1));
    Table larger;
    larger.reserve(table.bucket_count() + 1);
    for (const auto& entry : table) {
        check_limits();
        larger.insert(entry);
    }
    table.swap(larger);
}

}  // namespace detail

/// Ensures capacity for `extra_count` more elements, with geometric growth.
template <class T>
void reserve_extra(std::vector<T>& values, std::size_t extra_count = 1) {
    if (values.capacity() - values.size() < extra_count) [[unlikely]]
        detail::grow_vector(values, extra_count);
}

/// Ensures that the next insertion into a large `HashMap` or `HashSet` does not rehash it.
template <class Table>
void reserve_entry(Table& table) {
    if (table.size() >= detail::growth_chunk_size && table.size() >= table.max_load()) [[unlikely]]
        detail::grow_table(table);
}

template <class T>
void push_checked(std::vector<T>& values, std::type_identity_t<T> value) {
    reserve_extra(values);
    values.push_back(std::move(value));
}

template <class T>
void append_checked(std::vector<T>& values, std::type_identity_t<std::span<const T>> suffix) {
    check_limits(std::ssize(suffix));
    reserve_extra(values, suffix.size());
    values.append_range(suffix);
}

/// Appends value-initialized elements until `values` has at least `size` elements.
template <class T>
void extend_checked(std::vector<T>& values, std::size_t size) {
    while (values.size() < size) {
        reserve_extra(values, size - values.size());
        const std::size_t count = std::min(size - values.size(), detail::growth_chunk_size);
        check_limits(static_cast<Work>(count * sizeof(T)));
        values.resize(values.size() + count);
    }
}

}  // namespace plansat
