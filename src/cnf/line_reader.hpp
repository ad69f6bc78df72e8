#pragma once

#include <array>
#include <cstdint>
#include <istream>
#include <string>
#include <string_view>

namespace plansat {

/// Tokenizes a stream line by line, and tracks the line number for error messages.
class LineReader {
public:
    LineReader(std::istream& in, std::string name) : in_(in), name_(std::move(name)) {}

    /// Moves to the next line that is not blank.
    bool read_line();
    /// The unread part of the line, without surrounding whitespace.
    std::string_view get_remainder() const { return rest_; }
    void skip_remainder() { rest_ = {}; }
    std::string_view read_word();
    /// Reads the next word only if it is `word`.
    bool consume_word(std::string_view word);
    /// Parses the next word as an integer of absolute value below 2^31.
    std::int32_t read_int32();
    std::int64_t read_int64();
    [[noreturn]] void fail(std::string_view message) const;

private:
    bool read_raw_line();

    std::istream& in_;
    std::string name_;
    std::array<char, 4096> chunk_{};
    std::string line_;
    std::string_view rest_;
    std::int64_t line_number_ = 0;
};

}  // namespace plansat
