#include "cli/values.hpp"

#include <cctype>
#include <charconv>
#include <cmath>
#include <format>
#include <utility>

#include "cli/command_error.hpp"
#include "cli/text.hpp"

namespace plansat::cli {
namespace {

[[noreturn]] void throw_expected(std::string_view description, std::string_view text) {
    throw CommandError(ErrorKind::Usage, std::format("expected {}, got '{}'", description, text));
}

/// A positive number, or else 0, and the rest of the text in lower case.
std::pair<double, std::string> split_amount_and_unit(std::string_view text) {
    double amount = 0;
    const char* rest = std::from_chars(text.data(), text.data() + text.size(), amount).ptr;
    const std::string unit = to_lower_case({rest, text.data() + text.size()});
    return {std::isfinite(amount) && amount > 0 ? amount : 0, unit};
}

bool is_all_digits(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// Inside double quotes, a backslash escapes only what it does in the shell.
bool is_escape(char quote, char next) {
    return quote == 0 || (quote == '"' && std::string_view("\"\\$`").contains(next));
}

}  // namespace

std::int64_t parse_whole_number(std::string_view text, std::int64_t minimum, std::int64_t maximum) {
    std::int64_t number = 0;
    if (!is_all_digits(text) ||
        std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc() ||
        number < minimum || number > maximum) {
        throw_expected(std::format("a whole number from {} to {}", minimum, maximum), text);
    }
    return number;
}

Seconds parse_seconds(std::string_view text) {
    const auto [amount, unit] = split_amount_and_unit(text);
    if (amount == 0 || !(unit.empty() || unit == "s")) throw_expected("a positive number of seconds", text);
    return Seconds(amount);
}

std::size_t parse_bytes(std::string_view text) {
    const auto [amount, unit] = split_amount_and_unit(text);
    int exponent = 0;
    for (const std::string prefix : {"k", "m", "g"}) {
        exponent += 10;
        if (amount > 0 && (unit == prefix || unit == prefix + "b" || unit == prefix + "ib")) {
            constexpr double max_bytes = 0x1p60;
            return static_cast<std::size_t>(std::min(std::ldexp(amount, exponent), max_bytes));
        }
    }
    throw_expected("a size with its unit K, M or G, such as 512M", text);
}

int parse_horizon(std::string_view text) {
    if (!is_all_digits(text)) throw_expected("a number of steps, 0 or more", text);
    int horizon = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), horizon).ec != std::errc()) {
        throw CommandError(
            ErrorKind::Input,
            std::format("horizon {} is past the limit: a formula has fewer than 2^31 variables", text));
    }
    return horizon;
}

HorizonRange parse_horizons(std::string_view text) {
    const std::size_t dots = text.find("..");
    const std::string_view first = text.substr(0, dots);
    const std::string_view rest = dots == std::string_view::npos ? first : text.substr(dots + 2);
    const std::size_t colon = rest.find(':');
    const std::string_view last = rest.substr(0, colon);
    const std::string_view stride = colon == std::string_view::npos ? "1" : rest.substr(colon + 1);
    if (!is_all_digits(first) || !(last.empty() || is_all_digits(last)) || !is_all_digits(stride)) {
        throw_expected("N, A..B, A.. or A..B:STEP", text);
    }
    HorizonRange range{.first = parse_horizon(first), .stride = parse_horizon(stride)};
    if (!last.empty()) range.last = parse_horizon(last);
    if (range.last && *range.last < range.first) throw_expected("a range that is not empty", text);
    if (range.stride == 0) throw_expected("a step of 1 or more", text);
    return range;
}

std::uint64_t parse_plan_count(std::string_view text) {
    if (text == "all") return all_plans;
    if (!is_all_digits(text)) throw_expected("a number of plans, or 'all'", text);
    return static_cast<std::uint64_t>(parse_whole_number(text, 1, INT64_MAX));
}

std::vector<std::string> parse_command(std::string_view text) {
    std::vector<std::string> words;
    bool in_word = false;
    char quote = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char character = text[i];
        if (quote == 0 && std::isspace(static_cast<unsigned char>(character)) != 0) {
            in_word = false;
            continue;
        }
        if (!std::exchange(in_word, true)) words.emplace_back();
        if (character == '\\' && i + 1 < text.size() && is_escape(quote, text[i + 1])) {
            words.back() += text[++i];
        } else if (character == quote) {
            quote = 0;
        } else if (quote == 0 && (character == '\'' || character == '"')) {
            quote = character;
        } else {
            words.back() += character;
        }
    }
    if (quote != 0) throw_expected("a --solver command with all its quotes closed", text);
    if (words.empty()) throw_expected("a --solver command, such as 'cadical {}'", text);
    return words;
}

}  // namespace plansat::cli
