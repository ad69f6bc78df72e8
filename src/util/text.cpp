#include "util/text.hpp"

#include <algorithm>
#include <array>
#include <format>

#include <boost/locale/utf.hpp>

namespace plansat {
namespace {

/// Longer than any name that a person would read.
constexpr std::size_t max_quote_length = 200;

constexpr std::array<std::string_view, 7> unicode_spaces{"\u00A0", "\u2009", "\u200B", "\u202F",
                                                         "\u2060", "\u3000", "\uFEFF"};

/// 0x1A is the end-of-file mark of old Windows tools.
constexpr bool is_ascii_whitespace(char c) { return c == ' ' || (c >= '\t' && c <= '\r') || c == '\x1A'; }

/// The length of the first character, or 0 if it is not UTF-8.
std::size_t get_character_length(std::string_view text) {
    const char* next = text.data();
    const auto code = boost::locale::utf::utf_traits<char>::decode(next, text.data() + text.size());
    return boost::locale::utf::is_valid_codepoint(code) ? static_cast<std::size_t>(next - text.data()) : 0;
}

std::size_t get_trailing_whitespace_length(std::string_view text) {
    if (text.empty()) return 0;
    if (static_cast<unsigned char>(text.back()) < 0x80) return is_ascii_whitespace(text.back()) ? 1 : 0;
    for (const std::string_view space : unicode_spaces) {
        if (text.ends_with(space)) return space.size();
    }
    return 0;
}

}  // namespace

std::string to_lower(std::string_view text) {
    std::string result(text);
    for (char& c : result) c = to_lower(c);
    return result;
}

std::size_t get_whitespace_length(std::string_view text) {
    if (text.empty()) return 0;
    if (static_cast<unsigned char>(text.front()) < 0x80) return is_ascii_whitespace(text.front()) ? 1 : 0;
    for (const std::string_view space : unicode_spaces) {
        if (text.starts_with(space)) return space.size();
    }
    return 0;
}

std::string_view trim_whitespace(std::string_view text) {
    while (const std::size_t length = get_whitespace_length(text)) text.remove_prefix(length);
    while (const std::size_t length = get_trailing_whitespace_length(text)) text.remove_suffix(length);
    return text;
}

bool is_utf8(std::string_view text) {
    while (const std::size_t length = get_character_length(text)) text.remove_prefix(length);
    return text.empty();
}

std::string make_printable(std::string_view text) {
    if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; })) return std::string(text);
    std::string result;
    while (!text.empty()) {
        const std::size_t length = get_character_length(text);
        const auto first = static_cast<unsigned char>(text.front());
        const bool control = (first < ' ' && first != '\t') || first == 0x7F ||
                             (length == 2 && first == 0xC2 && static_cast<unsigned char>(text[1]) < 0xA0);
        result += length == 0 || control ? "?" : text.substr(0, length);
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return result;
}

std::string quote_text(std::string_view text) {
    return std::format("'{}{}'", text.substr(0, max_quote_length),
                       text.size() > max_quote_length ? "..." : "");
}

std::string format_count(std::size_t count, std::string_view noun) {
    return std::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string_view LineCursor::next() {
    const std::string_view line = rest_.substr(0, rest_.find('\n'));
    rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
    return line;
}

}  // namespace plansat
