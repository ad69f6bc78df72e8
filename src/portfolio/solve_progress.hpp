#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <variant>

#include "plansat/solve.hpp"
#include "util/work.hpp"

namespace plansat {

/// The result of a solve while it runs, and the events that its caller has yet to receive. Thread-safe.
class SolveProgress {
public:
    struct EnumeratedPlan {
        Plan plan;
    };
    using Event = std::variant<TaskSize, HorizonReport, Plan, EnumeratedPlan>;

    struct Snapshot {
        SolveResult result;
        bool is_decided = false;  ///< whether `result.status` is set
    };

    void update(const std::function<void(SolveResult&)>& change);
    /// Sets the status, and with it the plan, atomically with the changes of `change`.
    void report_status(Status status, std::optional<Plan> plan,
                       const std::function<void(SolveResult&)>& change);
    void report_start(TaskSize size);
    /// Ignores a horizon whose result another thread has already reported or implied.
    void report_horizon(const HorizonReport& report);

    /// Blocks while too many plans are unacknowledged. Throws an `Interruption` if the current context stops.
    void queue_enumerated_plan(Plan plan);
    /// Adds a plan to the result, once the caller has received it.
    void acknowledge_enumerated_plan(const Plan& plan);
    /// Blocks until all plans are acknowledged, and throws as `queue_enumerated_plan` does.
    void finish_enumeration(bool is_complete);

    /// Ignores all later reports, so that the events and the result agree.
    void freeze();
    Snapshot get_snapshot() const;
    /// Waits until there is an event, a stop request or the `deadline`, and removes the pending events.
    std::vector<Event> wait_for_events(const std::stop_token& stop_token, Clock::time_point deadline);

private:
    void wait_for_acknowledgements(std::size_t max_pending_count);

    mutable std::mutex mutex_;
    std::condition_variable_any has_events_;
    std::condition_variable_any has_acknowledgement_;
    std::size_t pending_plan_count_ = 0;  ///< queued, and not yet acknowledged
    Snapshot snapshot_;
    std::vector<Event> events_;
    bool is_frozen_ = false;
};

}  // namespace plansat
