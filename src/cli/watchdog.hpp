// A thread that turns signals, the time limit and a failed allocation into a stop of the command.
#pragma once

#include <functional>

#include "plansat/result.hpp"

namespace plansat::cli {

struct WatchdogOptions {
    std::optional<Seconds> time_limit;
    std::size_t memory_limit = 0;
    /// Must end the process. If it blocks, an alarm does.
    std::function<void(Status)> handle_stop;
    Seconds tick_interval{};
    std::function<void()> handle_tick;
};

/// To be called once, before any other thread starts.
void start_watchdog(WatchdogOptions options);

}  // namespace plansat::cli
