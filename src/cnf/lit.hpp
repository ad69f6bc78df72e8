#pragma once

#include <compare>
#include <cstdint>

namespace plansat {

/// A boolean variable or its negation, numbered as in DIMACS. A default-constructed literal is invalid.
class Lit {
public:
    constexpr Lit() = default;
    constexpr explicit Lit(std::int32_t dimacs) : dimacs_(dimacs) {}

    constexpr std::int32_t to_dimacs() const { return dimacs_; }
    constexpr std::int32_t get_variable() const { return dimacs_ < 0 ? -dimacs_ : dimacs_; }
    constexpr bool is_positive() const { return dimacs_ > 0; }
    constexpr bool is_valid() const { return dimacs_ != 0; }
    constexpr Lit operator~() const { return Lit(-dimacs_); }
    /// The literal of the same sign whose variable is greater by `offset`.
    constexpr Lit shift_by(std::int32_t offset) const {
        return Lit(dimacs_ + (is_positive() ? offset : -offset));
    }
    constexpr bool operator==(const Lit&) const = default;
    constexpr std::strong_ordering operator<=>(const Lit&) const = default;

private:
    std::int32_t dimacs_ = 0;
};

}  // namespace plansat
