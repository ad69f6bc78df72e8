#include "cnf/line_reader.hpp"

#include <charconv>
#include <format>

#include "cnf/dimacs.hpp"
#include "util/context.hpp"
#include "util/exception.hpp"

namespace plansat {
namespace {

bool is_whitespace(char c) { return c == ' ' || c == '\t' || c == '\r'; }

void skip_whitespace(std::string_view& text) {
    while (!text.empty() && is_whitespace(text.front())) text.remove_prefix(1);
}

/// Like `text.reserve(capacity)`, but checks the limits while it copies.
void grow_capacity(std::string& text, std::size_t capacity) {
    constexpr std::size_t block_bytes = std::size_t{1} << 16U;
    check_allocation(text.size());
    std::string copy;
    copy.reserve(capacity);
    while (copy.size() < text.size()) {
        check_limits(block_bytes);
        copy.append(text, copy.size(), block_bytes);
    }
    text = std::move(copy);
}

}  // namespace

/// Unlike `std::getline`, checks the limits within a line: MiniSat writes a whole model on one.
bool LineReader::read_raw_line() {
    line_.clear();
    while (true) {
        in_.getline(chunk_.data(), std::ssize(chunk_));
        const auto byte_count = static_cast<std::size_t>(in_.gcount());
        check_limits(50 + in_.gcount());
        const bool has_line_feed = in_.good();
        if (line_.size() + byte_count > line_.capacity())
            grow_capacity(line_, 2 * (line_.size() + byte_count));
        line_.append(chunk_.data(), has_line_feed ? byte_count - 1 : byte_count);
        if (has_line_feed) return true;
        if (in_.bad()) return false;
        if (in_.eof() || byte_count == 0) return !line_.empty();
        in_.clear();  // `getline` sets failbit when `chunk_` is full
    }
}

bool LineReader::read_line() {
    rest_ = {};
    while (read_raw_line()) {
        rest_ = line_;
        if (++line_number_ == 1 && rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
        skip_whitespace(rest_);
        while (!rest_.empty() && is_whitespace(rest_.back())) rest_.remove_suffix(1);
        if (!rest_.empty()) return true;
    }
    if (in_.bad()) fail("the file cannot be read");
    return false;
}

std::string_view LineReader::read_word() {
    std::size_t length = 0;
    while (length < rest_.size() && !is_whitespace(rest_[length])) ++length;
    check_limits(20);
    const std::string_view result = rest_.substr(0, length);
    rest_.remove_prefix(length);
    skip_whitespace(rest_);
    return result;
}

bool LineReader::consume_word(std::string_view word) {
    if (!rest_.starts_with(word) || (rest_.size() > word.size() && !is_whitespace(rest_[word.size()])))
        return false;
    read_word();
    return true;
}

std::int64_t LineReader::read_int64() {
    const std::string_view text = read_word();
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size()) {
        fail(std::format("expected a number, but found '{}'", escape_name(text.substr(0, 40))));
    }
    return value;
}

std::int32_t LineReader::read_int32() {
    const std::int64_t value = read_int64();
    if (value > INT32_MAX || value < -INT32_MAX) fail(std::format("{} is past the limit of 2^31 - 1", value));
    return static_cast<std::int32_t>(value);
}

void LineReader::fail(std::string_view message) const {
    throw Exception(ErrorKind::Input,
                    std::format("{}:{}: {}", name_, std::max<std::int64_t>(line_number_, 1), message));
}

}  // namespace plansat
