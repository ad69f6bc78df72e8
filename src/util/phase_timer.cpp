#include "util/phase_timer.hpp"

#include <utility>

namespace plansat {

void PhaseTimer::Interval::add_to(PhaseTimes& times, Clock::time_point end) const {
    if (phase) times.at(std::to_underlying(*phase)) += end - start;
}

std::optional<Phase> PhaseTimer::switch_phase(std::optional<Phase> phase) {
    const std::scoped_lock lock(mutex_);
    const Clock::time_point now = Clock::now();
    const Interval previous = std::exchange(running_intervals_[std::this_thread::get_id()], {phase, now});
    previous.add_to(completed_times_, now);
    return previous.phase;
}

PhaseTimes PhaseTimer::get_times() const {
    const std::scoped_lock lock(mutex_);
    PhaseTimes times = completed_times_;
    for (const auto& [thread, interval] : running_intervals_) interval.add_to(times, Clock::now());
    return times;
}

}  // namespace plansat
