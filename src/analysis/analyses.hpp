#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <typeindex>

#include "analysis/budgeted_lazy.hpp"
#include "analysis/dead_ends.hpp"
#include "analysis/h2.hpp"
#include "analysis/landmarks.hpp"
#include "analysis/relaxed_task.hpp"
#include "util/lazy.hpp"

namespace plansat {

/// The analyses of one task that engines share. Each is computed once, by the first thread that requests it.
class Analyses {
public:
    /// Enough for a million operators.
    static constexpr Work landmark_budget = 500 * work_per_millisecond;

    /// `task` must outlive this object.
    explicit Analyses(const Task& task) : task_(task) {}

    const Task& get_task() const { return task_; }
    const RelaxedTask& get_relaxed_task();
    /// The landmarks between the initial state and the goal.
    const Landmarks& get_landmarks();
    /// Null if h^2 exceeds a fixed budget. The result does not depend on earlier calls or on other threads.
    std::shared_ptr<const Mutexes> get_mutexes();
    /// The same backwards from the goal, with a budget in proportion to the work of `get_mutexes`.
    std::shared_ptr<const DeadEnds> get_dead_ends();
    /// The work of `get_mutexes`, whether or not it succeeded.
    Work get_mutex_work();
    /// The reason why h^2 proves the goal unreachable, if it does.
    std::optional<std::string> find_goal_conflict();

    /// Runs h^2 forwards and backwards with `budget` for each direction, and adds to `work` what was not
    /// computed before. Null if the forward pass needs more than `budget`, or if another thread is running a
    /// pass with a much larger budget.
    std::shared_ptr<const DeadEnds> find_dead_ends(Work budget, Work& work);

    /// The one default-constructed `Cache` of this task, in which a later module shares its own analyses.
    /// `Cache` must be thread-safe.
    template <class Cache>
    Cache& get_cache() {
        const std::scoped_lock lock(caches_mutex_);
        std::shared_ptr<void>& cache = caches_[typeid(Cache)];
        if (!cache) cache = std::make_shared<Cache>();
        return *static_cast<Cache*>(cache.get());
    }

private:
    std::shared_ptr<const Mutexes> find_mutexes(Work budget, Work max_wait, Work& work);

    const Task& task_;
    Lazy<RelaxedTask> relaxed_;
    Lazy<Landmarks> landmarks_;
    Lazy<std::shared_ptr<const DeadEnds>> repeatable_dead_ends_;
    BudgetedLazy<Mutexes> mutexes_{1};
    /// Threads with similar budgets share a partial result.
    BudgetedLazy<DeadEnds> dead_ends_{2};
    std::mutex caches_mutex_;
    std::map<std::type_index, std::shared_ptr<void>> caches_;
};

}  // namespace plansat
