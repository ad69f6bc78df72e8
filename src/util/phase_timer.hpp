#pragma once

#include <array>
#include <map>
#include <mutex>
#include <optional>
#include <thread>

#include "util/work.hpp"

namespace plansat {

/// In the order of `SolveResult::phase_times`.
enum class Phase { Reading, Grounding, Analysis, Encoding, Solving, PlanOptimization };

using PhaseTimes = std::array<Seconds, 6>;

/// Sums the wall-clock time of each phase over all threads. Thread-safe.
class PhaseTimer {
public:
    /// Sets the phase of the calling thread, and returns its previous phase.
    std::optional<Phase> switch_phase(std::optional<Phase> phase);
    /// Includes the phases that are still running.
    PhaseTimes get_times() const;

private:
    struct Interval {
        std::optional<Phase> phase;
        Clock::time_point start;

        void add_to(PhaseTimes& times, Clock::time_point end) const;
    };

    mutable std::mutex mutex_;
    PhaseTimes completed_times_{};
    std::map<std::thread::id, Interval> running_intervals_;
};

}  // namespace plansat
