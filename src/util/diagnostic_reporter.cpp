#include "util/diagnostic_reporter.hpp"

#include <algorithm>

#include "util/exception.hpp"
#include "util/text.hpp"

namespace plansat {
namespace {

/// More than anyone fixes in one go; it also bounds the time spent on suggestions.
constexpr std::size_t max_diagnostic_count = 200;
/// Enough to show that a mistake recurs, without hiding the others.
constexpr std::size_t max_repeat_count = 10;
/// Generated files can be one line of megabytes: show this many bytes on each side of the caret.
constexpr std::size_t excerpt_radius = 100;

bool is_continuation_byte(char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U; }

std::string make_excerpt(std::string_view line, std::size_t caret) {
    std::size_t from = caret - std::min(caret, excerpt_radius);
    std::size_t to = std::min(line.size(), caret + excerpt_radius);
    while (from < caret && is_continuation_byte(line[from])) ++from;
    while (to > caret && to < line.size() && is_continuation_byte(line[to])) --to;
    const std::string before = (from > 0 ? "..." : "") + make_printable(line.substr(from, caret - from));
    std::string excerpt = before + make_printable(line.substr(caret, to - caret));
    excerpt += to < line.size() ? "...\n" : "\n";
    for (const char c : before) {
        if (!is_continuation_byte(c)) excerpt += c == '\t' ? '\t' : ' ';
    }
    return excerpt + '^';
}

}  // namespace

void throw_file_error(const std::string& path, const std::string& message, Diagnostics& diagnostics) {
    diagnostics.push_back({.file = path, .message = message});
    throw Exception(ErrorKind::Input, "");
}

void check_source_size(const std::string& path, std::uintmax_t byte_count, Diagnostics& diagnostics) {
    if (byte_count > max_source_bytes)
        throw_file_error(path, "the file is past the size limit of 256 MiB", diagnostics);
}

void DiagnosticReporter::report(Severity severity, Position position, const std::string& message) {
    if (is_full(severity)) return;
    const std::size_t repeats = ++repeats_[message];
    if (repeats > max_repeat_count) return;
    ++counts_[severity];
    const char* note = "";
    if (repeats == max_repeat_count) note = " (further repeats are not shown)";
    if (is_full(severity)) note = " (too many messages: further ones are not shown)";
    insert_in_order(locate(severity, position, make_printable(message) + note));
}

void DiagnosticReporter::unsupported(Position position, const std::string& feature) {
    report(Severity::Unsupported, position, feature + " is not supported");
}

void DiagnosticReporter::fail(Position position, const std::string& message) {
    error(position, message);
    throw Exception(ErrorKind::Input, "");
}

bool DiagnosticReporter::is_full(Severity severity) const {
    const auto found = counts_.find(severity);
    return found != counts_.end() && found->second >= max_diagnostic_count;
}

void DiagnosticReporter::throw_on_errors() const {
    if (counts_.contains(Severity::Unsupported)) throw Exception(ErrorKind::Unsupported, "");
    if (counts_.contains(Severity::Error)) throw Exception(ErrorKind::Input, "");
}

Diagnostic DiagnosticReporter::locate(Severity severity, Position position, const std::string& message) {
    if (position.source == nullptr) return {.severity = severity, .message = message};
    const std::string_view text = position.source->text;
    std::vector<std::uint32_t>& starts = line_starts_[position.source];
    if (starts.empty()) {
        starts.push_back(0);
        for (std::size_t i = text.find('\n'); i != std::string_view::npos; i = text.find('\n', i + 1)) {
            starts.push_back(static_cast<std::uint32_t>(i + 1));
        }
    }
    const auto next = std::ranges::upper_bound(starts, position.offset);
    const std::string_view line = LineCursor(text.substr(next[-1])).next();
    const std::string_view before = line.substr(0, position.offset - next[-1]);
    const auto column = 1 + std::ranges::count_if(before, [](char c) { return !is_continuation_byte(c); });
    return {severity,
            position.source->path,
            static_cast<std::uint32_t>(next - starts.begin()),
            static_cast<std::uint32_t>(column),
            message,
            make_excerpt(line, before.size())};
}

void DiagnosticReporter::insert_in_order(Diagnostic diagnostic) {
    auto position = diagnostics_.end();
    for (std::size_t i = diagnostics_.size(); i > first_; --i) {
        const Diagnostic& other = diagnostics_[i - 1];
        if (other.file != diagnostic.file) continue;
        const bool earlier =
            std::pair(other.line, other.column) <= std::pair(diagnostic.line, diagnostic.column);
        position = diagnostics_.begin() + static_cast<std::ptrdiff_t>(earlier ? i : i - 1);
        if (earlier) break;
    }
    diagnostics_.insert(position, std::move(diagnostic));
}

}  // namespace plansat
