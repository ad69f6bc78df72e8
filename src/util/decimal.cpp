#include "util/decimal.hpp"

#include <algorithm>
#include <charconv>
#include <string>

namespace plansat {
namespace {

/// The unit cost, 10^decimals, must fit in a `Cost`.
constexpr int max_decimals = 36;

struct NumberParts {
    bool negative = false;
    std::string_view whole;
    std::string_view fraction;
    bool negative_exponent = false;
    std::string_view exponent = "0";
};

bool consume_one_of(std::string_view& text, std::string_view characters) {
    if (text.empty() || !characters.contains(text.front())) return false;
    text.remove_prefix(1);
    return true;
}

bool consume_sign(std::string_view& text) { return !consume_one_of(text, "+") && consume_one_of(text, "-"); }

std::string_view consume_digits(std::string_view& text) {
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    return digits;
}

std::optional<NumberParts> split_number(std::string_view text) {
    NumberParts parts;
    parts.negative = consume_sign(text);
    parts.whole = consume_digits(text);
    if (consume_one_of(text, ".")) parts.fraction = consume_digits(text);
    if (consume_one_of(text, "eE")) {
        parts.negative_exponent = consume_sign(text);
        parts.exponent = consume_digits(text);
    }
    if (!text.empty() || parts.exponent.empty() || (parts.whole.empty() && parts.fraction.empty())) return {};
    return parts;
}

template <class Integer>
bool read_digits(std::string_view digits, Integer& value) {
    return std::from_chars(digits.data(), digits.data() + digits.size(), value).ec == std::errc();
}

}  // namespace

std::optional<Cost> Decimal::scale_to(int target_decimals) const {
    Cost value = digits;
    for (int i = decimals; i < target_decimals; ++i) {
        if (__builtin_mul_overflow(value, 10, &value)) return std::nullopt;
    }
    return value;
}

bool is_number(std::string_view text) { return split_number(text).has_value(); }

std::optional<Decimal> parse_decimal(std::string_view text) {
    const std::optional<NumberParts> parts = split_number(text);
    if (!parts) return std::nullopt;
    std::string digits = std::string(parts->whole).append(parts->fraction);
    digits.erase(digits.find_last_not_of('0') + 1);
    if (digits.empty()) return Decimal{};

    Decimal number;
    std::int16_t exponent = 0;
    if (!read_digits(digits, number.digits) || !read_digits(parts->exponent, exponent)) return std::nullopt;
    number.decimals = static_cast<int>(digits.size()) - static_cast<int>(parts->whole.size()) +
                      (parts->negative_exponent ? exponent : -exponent);
    const int decimals = std::max(number.decimals, 0);
    const std::optional<Cost> value = number.scale_to(decimals);
    if (!value || decimals > max_decimals) return std::nullopt;
    return Decimal{parts->negative ? -*value : *value, decimals};
}

}  // namespace plansat
