#pragma once

#include <algorithm>
#include <cctype>
#include <format>
#include <ranges>
#include <string>
#include <vector>

namespace plansat::cli {

inline std::string join_words(const std::vector<std::string>& words, std::string_view separator) {
    return words | std::views::join_with(separator) | std::ranges::to<std::string>();
}

/// Such as "1 fact" or "2 facts".
inline std::string format_quantity(std::size_t count, std::string_view noun) {
    return std::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

inline std::string to_lower_case(std::string text) {
    std::ranges::transform(text, text.begin(),
                           [](unsigned char character) { return std::tolower(character); });
    return text;
}

}  // namespace plansat::cli
