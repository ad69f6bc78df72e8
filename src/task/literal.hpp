#pragma once

#include "util/ids.hpp"

namespace plansat {

using FactId = Id<struct FactTag>;
using OpId = Id<struct OpTag>;

/// A fact or its negation. It also indexes arrays: the two literals of a fact have adjacent indexes.
class Literal {
public:
    constexpr Literal() = default;
    constexpr explicit Literal(std::size_t index) : index_(static_cast<std::uint32_t>(index)) {}
    constexpr Literal(FactId fact, bool value) : index_(2 * fact.index() + (value ? 0 : 1)) {}

    constexpr FactId get_fact() const { return FactId(index_ / 2); }
    constexpr bool is_positive() const { return index_ % 2 == 0; }
    constexpr std::uint32_t index() const { return index_; }
    constexpr Literal operator~() const { return Literal(index_ ^ 1U); }
    constexpr bool operator==(const Literal&) const = default;
    constexpr std::strong_ordering operator<=>(const Literal&) const = default;
    friend std::size_t hash_value(Literal literal) { return literal.index_; }

private:
    std::uint32_t index_ = 0;
};

constexpr Literal make_positive(FactId fact) { return {fact, true}; }
constexpr Literal make_negative(FactId fact) { return {fact, false}; }

}  // namespace plansat
