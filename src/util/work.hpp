// Budgets count work, not seconds, so that a run on one thread is repeatable.
#pragma once

#include <chrono>
#include <cstdint>

#include "plansat/error.hpp"

namespace plansat {

/// A count of steps, weighted so that one unit takes about a nanosecond. Engines that share a thread get
/// equal shares of time only as far as their weights are right.
using Work = std::int64_t;
inline constexpr Work work_per_millisecond = 1'000'000;

using Clock = std::chrono::steady_clock;

class Stopwatch {
public:
    Seconds get_elapsed() const { return Clock::now() - start_; }

private:
    Clock::time_point start_ = Clock::now();
};

}  // namespace plansat
