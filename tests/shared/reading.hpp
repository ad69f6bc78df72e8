// The diagnostics of a reader, in a form that is easy to compare.
#pragma once

#include <optional>
#include <string>

#include "plansat/error.hpp"
#include "util/exception.hpp"

namespace plansat::test {

struct ReadResult {
    std::optional<ErrorKind> error_kind;
    Diagnostics diagnostics;

    /// One `LINE:COLUMN: message` a line.
    std::string get_text() const {
        std::string text;
        for (const Diagnostic& diagnostic : diagnostics) {
            text.append(std::to_string(diagnostic.line))
                .append(":")
                .append(std::to_string(diagnostic.column));
            text.append(": ").append(diagnostic.message).append("\n");
        }
        return text;
    }
    bool contains_message(std::string_view part) const { return get_text().contains(part); }
};

template <class Read>
ReadResult capture_diagnostics(const Read& read) {
    ReadResult result;
    try {
        read(result.diagnostics);
    } catch (const Exception& exception) {
        result.error_kind = exception.get_kind();
    }
    return result;
}

/// Returns `text` with the first occurrence of `before` replaced by `after`. `before` must occur.
inline std::string replace_first(std::string text, std::string_view before, std::string_view after) {
    return text.replace(text.find(before), before.size(), after);
}

}  // namespace plansat::test
