#pragma once

#include <string_view>

#include "plansat/result.hpp"

namespace plansat::cli {

/// How a command ends.
enum class CommandStatus {
    Done,
    Solved,
    Valid,
    Invalid,
    Unsolvable,
    GaveUp,
    NoPlanWithinBound,
    MemoryLimit,
    TimeLimit,
    InputError,
    Failure,
    Unsupported,
    UsageError,
    Interrupted,
};

struct StatusInfo {
    int exit_code;
    std::string_view name;  ///< in JSON
    std::string_view sentence{};
};

StatusInfo get_status_info(CommandStatus status);
CommandStatus to_command_status(Status status);
CommandStatus to_command_status(ErrorKind kind);

}  // namespace plansat::cli
