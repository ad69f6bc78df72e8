// The values of options. Each parser throws a `CommandError` that says what it expected.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "plansat/solve.hpp"

namespace plansat::cli {

std::int64_t parse_whole_number(std::string_view text, std::int64_t minimum, std::int64_t maximum);
Seconds parse_seconds(std::string_view text);
/// Such as `512M` or `1.5G`.
std::size_t parse_bytes(std::string_view text);
int parse_horizon(std::string_view text);
/// `N`, `A..B`, `A..`, and the last two with `:STEP`.
HorizonRange parse_horizons(std::string_view text);
/// A number from 1 up, or `all`.
std::uint64_t parse_plan_count(std::string_view text);
/// Splits an external solver's command into words, with the shell's quotes and none of its expansions.
std::vector<std::string> parse_command(std::string_view text);

}  // namespace plansat::cli
