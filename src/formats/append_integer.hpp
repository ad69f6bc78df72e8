#pragma once

#include <array>
#include <charconv>
#include <string>

namespace plansat {

/// Appends `value` in decimal, without the cost of `std::format`'s parsing and type erasure.
template <class Integer>
void append_integer(std::string& text, Integer value) {
    // A byte contributes fewer than 3 digits, and the sign takes one more character.
    std::array<char, 3 * sizeof(Integer) + 1> digits;
    text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
}

}  // namespace plansat
