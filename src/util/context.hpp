// One context for each call of the library: its stop token, deadline, memory budget, phase times and
// cleanups.
//
// A `ContextScope` binds the context to each thread that works for the call. Inner loops then need no
// parameter to call `check_limits`, which unwinds the thread once the call must end.
#pragma once

#include <atomic>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>

#include "util/cleanup.hpp"
#include "util/phase_timer.hpp"
#include "util/work.hpp"

namespace plansat {

enum class StopReason { None, Finished, TimeLimit, MemoryLimit, Interrupted };

/// Unwinds a thread whose context has stopped. It is no `Exception`, so that no handler of input errors
/// catches it.
class Interruption : public std::exception {};

class Context {
public:
    /// `get_resident_bytes` measures the process. It is needed only with a memory limit.
    explicit Context(const Limits& limits = {}, const std::stop_token& stop_token = {},
                     std::function<std::size_t()> get_resident_bytes = {});

    /// The first reason wins.
    void request_stop(StopReason reason);
    StopReason get_stop_reason() const { return stop_reason_; }
    /// Signalled by any stop, for threads that wait.
    std::stop_token get_stop_token() const { return stop_source_.get_token(); }
    std::optional<Clock::time_point> get_deadline() const { return deadline_; }

    /// Tests the deadline and the memory limit, and returns whether the call must end. `extra_bytes` are
    /// about to be allocated.
    bool poll_limits(std::size_t extra_bytes = 0);
    bool has_memory_limit() const { return memory_limit_.has_value(); }
    /// The memory limit counts from here on.
    void start_memory_measurement();

    /// `describe` says what a stop would interrupt, such as the action that is being grounded. It may be
    /// empty.
    void set_activity(std::function<std::string()> describe);
    std::string describe_activity() const;

    PhaseTimer& get_timer() { return timer_; }
    CleanupRegistry& get_cleanups() { return cleanups_; }

private:
    std::optional<Clock::time_point> deadline_;
    std::optional<std::size_t> memory_limit_;
    std::function<std::size_t()> get_resident_bytes_;
    std::atomic<std::size_t> max_resident_bytes_ = SIZE_MAX;
    std::atomic<Clock::time_point> next_memory_poll_{};
    std::atomic<StopReason> stop_reason_ = StopReason::None;
    std::stop_source stop_source_;
    std::stop_callback<std::function<void()>> forward_stop_;
    mutable std::mutex activity_mutex_;
    std::function<std::string()> describe_activity_;
    PhaseTimer timer_;
    CleanupRegistry cleanups_;
};

/// The context of the calling thread; null outside any `ContextScope`, where no limit applies.
Context* get_current_context();

class ContextScope {
public:
    explicit ContextScope(Context* context);
    ContextScope(const ContextScope&) = delete;
    ContextScope& operator=(const ContextScope&) = delete;
    ~ContextScope();

private:
    Context* outer_context_;
};

/// Attributes the time of this thread to `phase`, apart from that of inner scopes.
class PhaseScope {
public:
    explicit PhaseScope(Phase phase);
    PhaseScope(const PhaseScope&) = delete;
    PhaseScope& operator=(const PhaseScope&) = delete;
    ~PhaseScope();

private:
    Context* context_;
    std::optional<Phase> outer_phase_;
};

/// Throws an `Interruption` if the current context has stopped, or if `extra_bytes` more would exceed its
/// memory limit.
void check_limits_now(std::size_t extra_bytes = 0);

namespace detail {
[[gnu::tls_model("initial-exec")]] inline constinit thread_local Work work_until_check = 0;
}

/// For inner loops: costs a subtraction, and calls `check_limits_now` after about 0.1 ms of reported `work`.
inline void check_limits(Work work = 50) {
    detail::work_until_check -= work;
    if (detail::work_until_check < 0) [[unlikely]]
        check_limits_now();
}

/// To be called before an allocation whose size depends on the task.
inline void check_allocation(std::size_t bytes) {
    constexpr std::size_t min_checked_bytes = std::size_t{1} << 18U;
    if (bytes >= min_checked_bytes) [[unlikely]]
        check_limits_now(bytes);
}

}  // namespace plansat
