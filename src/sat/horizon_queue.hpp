#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <set>

#include "plansat/solve.hpp"
#include "task/engine.hpp"

namespace plansat {

/// The horizons of a range that engines on several threads decide together. Steps may be idle, so a
/// refutation covers all shorter horizons, and a plan all longer ones. Thread-safe.
class HorizonQueue {
public:
    /// Makes the report of a horizon below the lower bound. It is called on the caller's thread.
    using ReportFactory = std::function<HorizonReport(int)>;

    /// Reports reach `on_horizon` in the order of the range, once each.
    HorizonQueue(HorizonRange range, std::function<void(const HorizonReport&)> on_horizon)
        : range_(range), on_horizon_(std::move(on_horizon)), first_open_(range.first) {}

    /// The first open horizon up to `max_horizon` that no engine has claimed or, if there is none, the first
    /// open one.
    int claim_horizon(int max_horizon);
    /// Whether its result can still matter.
    bool is_open(int horizon) const;

    /// Refutes the horizons below `step_count` without a solver. `make_report` gives their sizes.
    void raise_lower_bound(int step_count, const ReportFactory& make_report);
    /// `plan` counts only with `SatResult::Sat`.
    void add_result(const HorizonReport& report, const GroundPlan& plan, const ReportFactory& make_report);

    bool is_bounded() const { return range_.last.has_value(); }
    /// No plan has fewer steps.
    int get_lower_bound() const;
    /// The first horizon of the range with at least `step_count` steps that is not refuted, if there is one.
    std::optional<int> find_horizon(int step_count) const;
    /// `Solved` once the first open horizon has a plan, and `NoPlanWithinBound` once none is open.
    SearchStatus get_status() const;
    GroundPlan get_plan() const;

private:
    void advance(const ReportFactory& make_report);

    const HorizonRange range_;
    const std::function<void(const HorizonReport&)> on_horizon_;
    mutable std::mutex mutex_;
    std::optional<int> first_open_;
    int lower_bound_ = 0;
    int plan_horizon_ = INT32_MAX;
    GroundPlan plan_;
    bool is_solved_ = false;
    std::set<int> claimed_;
    std::map<int, HorizonReport> reports_;  ///< decided, but not yet passed on
};

}  // namespace plansat
