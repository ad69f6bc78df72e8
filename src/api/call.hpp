// The boundary of the library: a context for each call, and errors as values.
#pragma once

#include <expected>
#include <functional>

#include "plansat/problem.hpp"
#include "plansat/result.hpp"
#include "util/context.hpp"
#include "util/exception.hpp"

namespace plansat {

/// Throws a usage error unless `condition` holds.
void check_usage(bool condition, std::string_view message);

/// Carries what a user's callback has thrown past the library's handlers.
struct CallbackException {
    std::exception_ptr exception;
};

template <class Callback, class... Arguments>
void invoke_callback(const Callback& callback, const Arguments&... arguments) {
    if (!callback) return;
    try {
        // A callback may call the library itself, and is not bound by this call's limits.
        const ContextScope scope(nullptr);
        callback(arguments...);
    } catch (...) {
        throw CallbackException{std::current_exception()};
    }
}

/// Passes each chunk to the user's `write`, which must outlive the result, after a test of the limits.
ChunkWriter wrap_writer(const ChunkWriter& write);

/// Empty for `None` and `Finished`.
std::optional<Status> to_stop_status(StopReason reason);

/// Converts the exception that is being handled, or rethrows that of a callback.
Error convert_current_exception(StopReason stop_reason, Diagnostics diagnostics);

/// Runs `function(diagnostics)` on this thread within `context`.
template <class Function>
auto call_in_context(Context& context, const Function& function)
    -> std::expected<std::invoke_result_t<Function, Diagnostics&>, Error> {
    const ContextScope scope(&context);
    Diagnostics diagnostics;
    try {
        if constexpr (std::is_void_v<std::invoke_result_t<Function, Diagnostics&>>) {
            function(diagnostics);
            return {};
        } else {
            return function(diagnostics);
        }
    } catch (...) {
        return std::unexpected(convert_current_exception(context.get_stop_reason(), std::move(diagnostics)));
    }
}

/// A context with the limits of `options`. Its memory measurement is not started yet.
Context make_context(const Limits& limits, const std::stop_token& stop_token);

/// Runs `function(diagnostics)` within the limits that `options` holds.
template <class Options, class Function>
auto call_with_limits(const Options& options, const std::stop_token& stop_token, const Function& function) {
    Context context = make_context({options.time_limit, options.memory_limit}, stop_token);
    context.start_memory_measurement();
    return call_in_context(context, [&](Diagnostics& diagnostics) {
        check_limits_now();
        return function(diagnostics);
    });
}

void copy_phase_times(Context& context, SolveResult& result);

}  // namespace plansat
