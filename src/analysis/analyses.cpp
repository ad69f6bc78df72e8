#include "analysis/analyses.hpp"

#include <limits>

#include "util/context.hpp"

namespace plansat {
namespace {

/// Enough for tasks of some 10^5 operators; past those, no formula of the whole task is solved quickly
/// anyway.
constexpr Work mutex_budget = 400 * work_per_millisecond;

/// A thread waits for another thread's h^2 pass only if that has at most this multiple of its own budget.
constexpr Work max_wait_factor = 2;

}  // namespace

const RelaxedTask& Analyses::get_relaxed_task() {
    const PhaseScope scope(Phase::Analysis);
    return relaxed_.get([&] { return RelaxedTask(task_); });
}

const Landmarks& Analyses::get_landmarks() {
    const PhaseScope scope(Phase::Analysis);
    return landmarks_.get(
        [&] { return find_landmarks(get_relaxed_task(), task_.initial, task_.goal, landmark_budget); });
}

std::shared_ptr<const Mutexes> Analyses::find_mutexes(Work budget, Work max_wait, Work& work) {
    const PhaseScope scope(Phase::Analysis);
    const auto mutexes = mutexes_.get(budget, max_wait, [&]() -> BudgetedLazy<Mutexes>::Result {
        std::optional<Mutexes> result = Mutexes::compute(task_, budget);
        work += result ? result->get_work() : budget;
        if (!result) return {};
        return {.value = std::make_shared<const Mutexes>(std::move(*result)), .is_complete = true};
    });
    // An earlier call with a larger budget must not change the result of this one.
    return mutexes && mutexes->get_work() <= budget ? mutexes : nullptr;
}

std::shared_ptr<const Mutexes> Analyses::get_mutexes() {
    Work work = 0;
    return find_mutexes(mutex_budget, std::numeric_limits<Work>::max(), work);
}

std::shared_ptr<const DeadEnds> Analyses::find_dead_ends(Work budget, Work& work) {
    const Work max_wait = max_wait_factor * budget;
    const std::shared_ptr<const Mutexes> mutexes = find_mutexes(budget, max_wait, work);
    if (!mutexes) return nullptr;
    const PhaseScope scope(Phase::Analysis);
    return dead_ends_.get(budget, max_wait, [&]() -> BudgetedLazy<DeadEnds>::Result {
        const auto dead_ends = std::make_shared<const DeadEnds>(task_, *mutexes, budget);
        work += dead_ends->get_work();
        return {.value = dead_ends, .is_complete = !dead_ends->has_exceeded_budget()};
    });
}

std::shared_ptr<const DeadEnds> Analyses::get_dead_ends() {
    const std::shared_ptr<const Mutexes> mutexes = get_mutexes();
    if (!mutexes) return nullptr;
    const PhaseScope scope(Phase::Analysis);
    return repeatable_dead_ends_.get([&] {
        return std::make_shared<const DeadEnds>(task_, *mutexes,
                                                work_per_millisecond + 4 * mutexes->get_work());
    });
}

Work Analyses::get_mutex_work() { return get_mutexes() ? get_mutexes()->get_work() : mutex_budget; }

std::optional<std::string> Analyses::find_goal_conflict() {
    const auto conflict = get_mutexes() ? get_mutexes()->find_conflict(task_.goal) : std::nullopt;
    if (!conflict) return std::nullopt;
    if (conflict->first == conflict->second) {
        return "the goal " + task_.get_text(conflict->first) +
               " cannot be reached: every way to it needs two facts that exclude each other";
    }
    return "the goals " + task_.get_text(conflict->first) + " and " + task_.get_text(conflict->second) +
           " exclude each other: no reachable state holds both";
}

}  // namespace plansat
