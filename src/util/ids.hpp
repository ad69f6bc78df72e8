// Distinct integer types, and the flat arrays that they index.
#pragma once

#include <cassert>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

namespace plansat {

/// An index that cannot be mixed up with an index of another kind. It starts out as "none".
template <class Tag>
class Id {
public:
    constexpr Id() = default;
    constexpr explicit Id(std::size_t index) : index_(static_cast<std::uint32_t>(index)) {}

    constexpr std::uint32_t index() const { return index_; }
    constexpr bool is_valid() const { return index_ != std::numeric_limits<std::uint32_t>::max(); }
    constexpr bool operator==(const Id&) const = default;
    constexpr std::strong_ordering operator<=>(const Id&) const = default;
    friend std::size_t hash_value(Id id) { return id.index_; }

private:
    std::uint32_t index_ = std::numeric_limits<std::uint32_t>::max();
};

/// Consecutive ids, for range loops.
template <class I>
class IdRange {
public:
    struct Iterator {
        std::uint32_t index;
        I operator*() const { return I(index); }
        void operator++() { ++index; }
        bool operator==(const Iterator&) const = default;
    };

    explicit IdRange(std::size_t count) : IdRange(0, count) {}
    IdRange(std::size_t first, std::size_t last)
        : first_(static_cast<std::uint32_t>(first)), last_(static_cast<std::uint32_t>(last)) {}

    Iterator begin() const { return {first_}; }
    Iterator end() const { return {last_}; }
    std::size_t size() const { return last_ - first_; }
    bool empty() const { return first_ == last_; }

private:
    std::uint32_t first_;
    std::uint32_t last_;
};

/// A vector that only ids of kind `I` can index.
template <class I, class T>
class IdVector : public std::vector<T> {
    using Base = std::vector<T>;

public:
    using Base::Base;

    decltype(auto) operator[](I id) {
        assert(id.index() < Base::size());
        return Base::operator[](id.index());
    }
    decltype(auto) operator[](I id) const {
        assert(id.index() < Base::size());
        return Base::operator[](id.index());
    }
    IdRange<I> get_ids() const { return IdRange<I>(Base::size()); }

    /// Appends a value and returns its id.
    I add(T value) {
        Base::push_back(std::move(value));
        return I(Base::size() - 1);
    }
};

}  // namespace plansat
