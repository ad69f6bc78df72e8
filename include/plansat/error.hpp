/// Errors, warnings and limits: what all functions of the library share.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

/// Marks what the shared library exports.
#define PLANSAT_API [[gnu::visibility("default")]]

namespace plansat {

using Seconds = std::chrono::duration<double>;

/// The limits of one call. Options that hold these two members give them the same meaning.
struct Limits {
    /// Wall-clock time from the start of the call.
    std::optional<Seconds> time_limit{};
    /// Bytes by which the resident memory of the process may grow during the call.
    std::optional<std::size_t> memory_limit{};
};

enum class Severity { Warning, Error, Unsupported };

struct Diagnostic {
    Severity severity = Severity::Error;
    std::string file{};        ///< empty if it concerns no file
    std::uint32_t line = 0;    ///< from 1; 0 if it concerns the whole file
    std::uint32_t column = 0;  ///< from 1
    std::string message{};     ///< names the cause, and suggests a fix where there is one
    std::string excerpt{};     ///< the source line and, below it, a caret
};

using Diagnostics = std::vector<Diagnostic>;

enum class ErrorKind {
    Input,        ///< an input is wrong, unreadable or past a stated limit
    Unsupported,  ///< a valid task that this function or option cannot handle
    Usage,        ///< an option is invalid, or contradicts another
    Io,           ///< a write or an external solver failed
    Internal,     ///< a bug, or a cross-check mismatch
    TimeLimit,    ///< `solve` reports this and the next two as a `Status` instead
    MemoryLimit,
    Interrupted,  ///< by the stop token
};

struct Error {
    ErrorKind kind = ErrorKind::Internal;
    /// The first error, with its file and line if it has any. Options are spelled as on the command line.
    /// After a limit in grounding, the largest action follows a colon.
    std::string message{};
    /// Every error and warning of the call. Empty of errors for a limit or an interruption.
    Diagnostics diagnostics{};
};

}  // namespace plansat
