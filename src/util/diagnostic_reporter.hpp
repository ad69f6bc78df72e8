// Turns positions in a source into diagnostics, and decides how reading ends.
#pragma once

#include <map>
#include <string_view>

#include "plansat/error.hpp"
#include "util/source.hpp"

namespace plansat {

/// Adds an error about a file as a whole, and throws an `Exception`.
[[noreturn]] void throw_file_error(const std::string& path, const std::string& message,
                                   Diagnostics& diagnostics);

/// Throws unless a source of this size is within `max_source_bytes`.
void check_source_size(const std::string& path, std::uintmax_t byte_count, Diagnostics& diagnostics);

/// Collects the diagnostics of one run, in the order of the files. It bounds their number: one message
/// is shown a few times only, and a last entry says that more were left out.
class DiagnosticReporter {
public:
    explicit DiagnosticReporter(Diagnostics& diagnostics)
        : diagnostics_(diagnostics), first_(diagnostics.size()) {}

    void report(Severity severity, Position position, const std::string& message);
    void warning(Position position, const std::string& message) {
        report(Severity::Warning, position, message);
    }
    void error(Position position, const std::string& message) { report(Severity::Error, position, message); }
    /// Says that `feature` "is not supported".
    void unsupported(Position position, const std::string& feature);
    /// An error after which reading cannot go on.
    [[noreturn]] void fail(Position position, const std::string& message);

    /// Whether more would be left out, so that a costly message need not be made.
    bool is_full(Severity severity) const;
    /// Throws an `Exception` if anything but warnings was reported. An unsupported feature outranks errors,
    /// as they are often its consequence.
    void throw_on_errors() const;

private:
    Diagnostic locate(Severity severity, Position position, const std::string& message);
    void insert_in_order(Diagnostic diagnostic);

    Diagnostics& diagnostics_;
    std::size_t first_;
    std::map<Severity, std::size_t> counts_;
    std::map<std::string, std::size_t> repeats_;
    std::map<const Source*, std::vector<std::uint32_t>> line_starts_;
};

/// The position of `part`, which views the text of `source`.
inline Position get_position(const Source& source, std::string_view part) {
    return {&source, static_cast<std::uint32_t>(part.data() - source.text.data())};
}

}  // namespace plansat
