#include "api/call.hpp"

#include <cassert>
#include <format>
#include <ranges>
#include <system_error>

#include "platform/resources.hpp"

namespace plansat {
namespace {

Error make_stop_error(StopReason reason, const std::string& activity, Diagnostics diagnostics) {
    const ErrorKind kind = reason == StopReason::TimeLimit     ? ErrorKind::TimeLimit
                           : reason == StopReason::MemoryLimit ? ErrorKind::MemoryLimit
                                                               : ErrorKind::Interrupted;
    std::string message = kind == ErrorKind::TimeLimit     ? "the time limit was reached"
                          : kind == ErrorKind::MemoryLimit ? "the memory limit was reached"
                                                           : "a stop was requested";
    if (!activity.empty()) message += " while grounding: " + activity;
    return {kind, std::move(message), std::move(diagnostics)};
}

Error make_error(ErrorKind kind, const std::string& message, Diagnostics diagnostics) {
    if (!message.empty()) diagnostics.push_back({.message = message});
    // An unsupported feature outranks errors, which are often its consequence.
    auto first = std::ranges::find(diagnostics, Severity::Unsupported, &Diagnostic::severity);
    if (first == diagnostics.end())
        first = std::ranges::find(diagnostics, Severity::Error, &Diagnostic::severity);
    assert(first != diagnostics.end());
    std::string location = first->file;
    if (first->line != 0) location += std::format(":{}:{}", first->line, first->column);
    return {kind, location.empty() ? first->message : location + ": " + first->message,
            std::move(diagnostics)};
}

}  // namespace

void check_usage(bool condition, std::string_view message) {
    if (!condition) throw Exception(ErrorKind::Usage, std::string(message));
}

ChunkWriter wrap_writer(const ChunkWriter& write) {
    return [&write](std::string_view chunk) {
        check_limits(static_cast<Work>(chunk.size()));
        invoke_callback(write, chunk);
    };
}

std::optional<Status> to_stop_status(StopReason reason) {
    switch (reason) {
        case StopReason::TimeLimit: return Status::TimeLimit;
        case StopReason::MemoryLimit: return Status::MemoryLimit;
        case StopReason::Interrupted: return Status::Interrupted;
        case StopReason::None:
        case StopReason::Finished: break;
    }
    return std::nullopt;
}

Error convert_current_exception(StopReason stop_reason, Diagnostics diagnostics) {
    const std::string activity = get_current_context()->describe_activity();
    try {
        throw;
    } catch (const CallbackException& error) {
        std::rethrow_exception(error.exception);
    } catch (const Exception& error) {
        return make_error(error.get_kind(), error.what(), std::move(diagnostics));
    } catch (const Interruption&) {
        return make_stop_error(stop_reason, activity, std::move(diagnostics));
    } catch (const std::bad_alloc&) {
        return make_stop_error(StopReason::MemoryLimit, activity, std::move(diagnostics));
    } catch (const std::exception& error) {
        // This is how a thread fails whose stack cannot be allocated.
        const auto* system_error = dynamic_cast<const std::system_error*>(&error);
        if (system_error != nullptr && system_error->code() == std::errc::resource_unavailable_try_again)
            return make_stop_error(StopReason::MemoryLimit, activity, std::move(diagnostics));
        return make_error(ErrorKind::Internal, std::format("internal error: {}", error.what()),
                          std::move(diagnostics));
    }
}

Context make_context(const Limits& limits, const std::stop_token& stop_token) {
    return Context(limits, stop_token, get_resident_bytes);
}

void copy_phase_times(Context& context, SolveResult& result) {
    for (auto [phase, time] : std::views::zip(result.phase_times, context.get_timer().get_times()))
        phase.time = time;
}

}  // namespace plansat
