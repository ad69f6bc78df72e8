// Small helpers for the text of input files, which is UTF-8 but for stray bytes in comments.
#pragma once

#include <format>
#include <string>
#include <string_view>
#include <utility>

namespace plansat {

constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
std::string to_lower(std::string_view text);

/// The length in bytes of the whitespace character that `text` starts with, or 0. No-break and zero-width
/// spaces count: they come with text that was copied from slides and web pages.
std::size_t get_whitespace_length(std::string_view text);

/// Without the whitespace at both ends.
std::string_view trim_whitespace(std::string_view text);

bool is_utf8(std::string_view text);

/// Safe for a terminal and for JSON: `?` stands for each control character and each stray byte.
std::string make_printable(std::string_view text);

/// In single quotes, and cut short if it is very long.
std::string quote_text(std::string_view text);

/// Such as "1 argument" or "2 arguments".
std::string format_count(std::size_t count, std::string_view noun);

/// The formatted items, with `separator` between them.
template <class Items>
std::string join(Items&& items, std::string_view separator) {
    std::string text;
    std::string_view next_separator;
    for (const auto& item : items) {
        std::format_to(std::back_inserter(text), "{}{}", std::exchange(next_separator, separator), item);
    }
    return text;
}

/// Iterates over the lines of a text, without their line feeds.
class LineCursor {
public:
    explicit LineCursor(std::string_view text) : rest_(text) {}
    bool done() const { return rest_.empty(); }
    std::size_t get_remaining_bytes() const { return rest_.size(); }
    std::string_view next();

private:
    std::string_view rest_;
};

}  // namespace plansat
