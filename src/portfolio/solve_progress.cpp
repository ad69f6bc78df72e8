#include "portfolio/solve_progress.hpp"

#include <utility>

#include "util/context.hpp"

namespace plansat {
namespace {

/// Enough that the worker rarely waits for a fast callback.
constexpr std::size_t max_pending_plan_count = 64;

}  // namespace

void SolveProgress::update(const std::function<void(SolveResult&)>& change) {
    const std::scoped_lock lock(mutex_);
    if (!is_frozen_) change(snapshot_.result);
    if (!events_.empty()) has_events_.notify_one();
}

void SolveProgress::report_status(Status status, std::optional<Plan> plan,
                                  const std::function<void(SolveResult&)>& change) {
    update([&](SolveResult& result) {
        if (plan && (!result.plan || result.plan->exact_cost != plan->exact_cost))
            events_.emplace_back(*plan);
        result.status = status;
        result.plan = std::move(plan);
        snapshot_.is_decided = true;
        change(result);
    });
}

void SolveProgress::report_start(TaskSize size) {
    update([&](SolveResult&) { events_.emplace_back(size); });
}

void SolveProgress::report_horizon(const HorizonReport& report) {
    update([&](SolveResult& result) {
        if (!result.horizons.empty() && (result.horizons.back().result == SatResult::Sat ||
                                         result.horizons.back().horizon >= report.horizon)) {
            return;
        }
        result.horizons.push_back(report);
        events_.emplace_back(report);
    });
}

void SolveProgress::queue_enumerated_plan(Plan plan) {
    wait_for_acknowledgements(max_pending_plan_count - 1);
    update([&](SolveResult&) {
        events_.emplace_back(EnumeratedPlan{std::move(plan)});
        ++pending_plan_count_;
    });
}

void SolveProgress::acknowledge_enumerated_plan(const Plan& plan) {
    update([&](SolveResult& result) {
        if (!result.plan) result.plan = plan;
        result.status = Status::Solved;
        snapshot_.is_decided = true;
        result.enumeration = {.plan_count = result.enumeration.value_or(Enumeration()).plan_count + 1};
        --pending_plan_count_;
    });
    has_acknowledgement_.notify_one();
}

void SolveProgress::finish_enumeration(bool is_complete) {
    wait_for_acknowledgements(0);
    update([&](SolveResult& result) {
        if (result.enumeration) result.enumeration->is_complete = is_complete;
    });
}

void SolveProgress::wait_for_acknowledgements(std::size_t max_pending_count) {
    const Context* context = get_current_context();
    std::unique_lock lock(mutex_);
    if (!has_acknowledgement_.wait(lock, context != nullptr ? context->get_stop_token() : std::stop_token(),
                                   [&] { return pending_plan_count_ <= max_pending_count; }))
        throw Interruption();
}

void SolveProgress::freeze() {
    const std::scoped_lock lock(mutex_);
    is_frozen_ = true;
}

SolveProgress::Snapshot SolveProgress::get_snapshot() const {
    const std::scoped_lock lock(mutex_);
    return snapshot_;
}

std::vector<SolveProgress::Event> SolveProgress::wait_for_events(const std::stop_token& stop_token,
                                                                 Clock::time_point deadline) {
    std::unique_lock lock(mutex_);
    has_events_.wait_until(lock, stop_token, deadline, [&] { return !events_.empty(); });
    return std::exchange(events_, {});
}

}  // namespace plansat
