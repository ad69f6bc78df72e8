#include "cli/status.hpp"

namespace plansat::cli {

StatusInfo get_status_info(CommandStatus status) {
    using enum CommandStatus;
    switch (status) {
        case Done: return {0, "ok"};
        case Solved: return {0, "solved", "Solution found."};
        case Valid: return {0, "valid"};
        case Invalid: return {1, "invalid"};
        case Unsolvable: return {11, "unsolvable", "The task is unsolvable."};
        case GaveUp: return {12, "gave-up", "Gave up without a plan."};
        case NoPlanWithinBound: return {13, "no-plan-within-bound", "No plan within the given horizons."};
        case MemoryLimit: return {22, "memory-limit", "Memory limit reached."};
        case TimeLimit: return {23, "time-limit", "Time limit reached."};
        case InputError: return {31, "error"};
        case Failure: break;
        case Unsupported: return {34, "unsupported"};
        case UsageError: return {36, "error"};
        case Interrupted: return {130, "interrupted", "Interrupted."};
    }
    return {32, "error"};
}

CommandStatus to_command_status(Status status) {
    switch (status) {
        case Status::Solved: return CommandStatus::Solved;
        case Status::Unsolvable: return CommandStatus::Unsolvable;
        case Status::GaveUp: break;
        case Status::NoPlanWithinBound: return CommandStatus::NoPlanWithinBound;
        case Status::TimeLimit: return CommandStatus::TimeLimit;
        case Status::MemoryLimit: return CommandStatus::MemoryLimit;
        case Status::Interrupted: return CommandStatus::Interrupted;
    }
    return CommandStatus::GaveUp;
}

CommandStatus to_command_status(ErrorKind kind) {
    switch (kind) {
        case ErrorKind::Input: return CommandStatus::InputError;
        case ErrorKind::Unsupported: return CommandStatus::Unsupported;
        case ErrorKind::Usage: return CommandStatus::UsageError;
        case ErrorKind::TimeLimit: return CommandStatus::TimeLimit;
        case ErrorKind::MemoryLimit: return CommandStatus::MemoryLimit;
        case ErrorKind::Interrupted: return CommandStatus::Interrupted;
        case ErrorKind::Io:
        case ErrorKind::Internal: break;
    }
    return CommandStatus::Failure;
}

}  // namespace plansat::cli
