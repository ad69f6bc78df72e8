#include "sat/horizon_queue.hpp"

namespace plansat {

int HorizonQueue::claim_horizon(int max_horizon) {
    const std::scoped_lock lock(mutex_);
    for (std::optional<int> horizon = first_open_;
         horizon && *horizon < plan_horizon_ && *horizon <= max_horizon;
         horizon = range_.get_next(*horizon)) {
        if (claimed_.insert(*horizon).second) return *horizon;
    }
    return first_open_.value_or(range_.first);
}

bool HorizonQueue::is_open(int horizon) const {
    const std::scoped_lock lock(mutex_);
    return first_open_ && horizon >= *first_open_ && horizon < plan_horizon_;
}

void HorizonQueue::raise_lower_bound(int step_count, const ReportFactory& make_report) {
    const std::scoped_lock lock(mutex_);
    lower_bound_ = std::max(lower_bound_, step_count);
    advance(make_report);
}

void HorizonQueue::add_result(const HorizonReport& report, const GroundPlan& plan,
                              const ReportFactory& make_report) {
    const std::scoped_lock lock(mutex_);
    assert(report.result != SatResult::Unknown);
    reports_.emplace(report.horizon, report);
    if (report.result == SatResult::Unsat) {
        lower_bound_ = std::max(lower_bound_, report.horizon + 1);
    } else if (report.horizon < plan_horizon_) {
        plan_horizon_ = report.horizon;
        plan_ = plan;
    }
    advance(make_report);
}

void HorizonQueue::advance(const ReportFactory& make_report) {
    assert(lower_bound_ <= plan_horizon_);
    while (first_open_ && !is_solved_ && (*first_open_ < lower_bound_ || *first_open_ == plan_horizon_)) {
        check_limits();
        const auto decided = reports_.extract(*first_open_);
        if (on_horizon_) on_horizon_(decided ? decided.mapped() : make_report(*first_open_));
        claimed_.erase(*first_open_);
        is_solved_ = *first_open_ == plan_horizon_;
        if (!is_solved_) first_open_ = range_.get_next(*first_open_);
    }
}

int HorizonQueue::get_lower_bound() const {
    const std::scoped_lock lock(mutex_);
    return lower_bound_;
}

std::optional<int> HorizonQueue::find_horizon(int step_count) const {
    const std::scoped_lock lock(mutex_);
    std::optional<int> horizon = first_open_;
    while (horizon && *horizon < step_count) horizon = range_.get_next(*horizon);
    return horizon;
}

SearchStatus HorizonQueue::get_status() const {
    const std::scoped_lock lock(mutex_);
    return is_solved_    ? SearchStatus::Solved
           : first_open_ ? SearchStatus::Running
                         : SearchStatus::NoPlanWithinBound;
}

GroundPlan HorizonQueue::get_plan() const {
    const std::scoped_lock lock(mutex_);
    return plan_;
}

}  // namespace plansat
