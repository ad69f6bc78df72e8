#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace plansat {

/// A value of an enum, with the name that users know it by.
template <class E>
struct Choice {
    E value;
    std::string_view name;
};

template <class E, std::size_t N>
constexpr std::string_view get_choice_name(const std::array<Choice<E>, N>& choices, E value) {
    for (const Choice<E>& choice : choices) {
        if (choice.value == value) return choice.name;
    }
    return {};
}

}  // namespace plansat
