#include "cli/watchdog.hpp"

#include <algorithm>
#include <atomic>
#include <csignal>
#include <new>
#include <thread>

#include <sys/time.h>
#include <unistd.h>

#include "cli/process_limits.hpp"
#include "cli/status.hpp"

namespace plansat::cli {
namespace {

// How long a report may block, as on a full pipe, after the time limit and after any other stop.
constexpr timeval time_limit_grace_period{0, 700'000};
constexpr timeval grace_period{2, 0};

// Handlers of signals and of failed allocations take no state.
std::atomic<bool> is_out_of_memory = false;
std::atomic<int> alarm_exit_code = 0;

int get_wakeup_signal() { return SIGRTMIN; }

void handle_failed_allocation() {
    if (!is_out_of_memory.exchange(true)) {
        release_memory_reserve();
        kill(getpid(), get_wakeup_signal());
        // This thread may hold a lock that the report needs, so it retries once.
        return;
    }
    // The main thread unwinds, and reports. Any other may be inside CaDiCaL, and waits for the process to
    // end.
    if (gettid() == getpid()) throw std::bad_alloc();
    pause();
}

sigset_t get_watched_signals() {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : {SIGINT, SIGTERM, SIGXCPU, get_wakeup_signal()}) sigaddset(&signals, signal);
    struct sigaction hangup{};
    sigaction(SIGHUP, nullptr, &hangup);
    if (hangup.sa_handler != SIG_IGN) sigaddset(&signals, SIGHUP);  // nohup keeps its meaning
    return signals;
}

Status wait_for_stop(const WatchdogOptions& options, std::chrono::steady_clock::time_point start,
                     const sigset_t& signals) {
    while (true) {
        Seconds wait_time = options.tick_interval;
        if (options.time_limit)
            wait_time =
                std::min(wait_time, *options.time_limit - Seconds(std::chrono::steady_clock::now() - start));
        if (wait_time <= Seconds(0)) return Status::TimeLimit;
        const auto nanoseconds = std::chrono::duration_cast<std::chrono::nanoseconds>(wait_time).count();
        const timespec timeout{nanoseconds / std::nano::den, nanoseconds % std::nano::den};
        const int signal = sigtimedwait(&signals, nullptr, &timeout);
        if (is_out_of_memory) return Status::MemoryLimit;
        if (signal == SIGXCPU) return Status::TimeLimit;
        if (signal > 0) return Status::Interrupted;
        if (wait_time == options.tick_interval) options.handle_tick();
    }
}

/// Further signals stay blocked, so that they cannot cut the report short: `timeout` sends two.
void start_exit_alarm(Status status) {
    alarm_exit_code = get_status_info(to_command_status(status)).exit_code;
    std::signal(SIGALRM, [](int) { _exit(alarm_exit_code); });
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGALRM);
    pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
    const itimerval timer{{}, status == Status::TimeLimit ? time_limit_grace_period : grace_period};
    setitimer(ITIMER_REAL, &timer, nullptr);
}

}  // namespace

void start_watchdog(WatchdogOptions options) {
    // A failed write is then an error like any other, and the exit status of a child can be read.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    std::signal(SIGCHLD, SIG_DFL);
    const sigset_t signals = get_watched_signals();
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    set_thread_stack_size();
    const std::size_t memory_limit = options.memory_limit;
    std::thread([options = std::move(options), signals, start = std::chrono::steady_clock::now()] {
        const Status status = wait_for_stop(options, start, signals);
        start_exit_alarm(status);
        options.handle_stop(status);
    }).detach();
    limit_memory(memory_limit);
    std::set_new_handler(handle_failed_allocation);
}

}  // namespace plansat::cli
