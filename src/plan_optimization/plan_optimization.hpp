// Reduces the cost of a plan, within a fraction of the work that finding it took.
#pragma once

#include <optional>

#include "plan_optimization/neighborhood_search.hpp"
#include "task/plan.hpp"
#include "task/step_semantics.hpp"
#include "util/work.hpp"

namespace plansat {

struct PlanOptimizationOptions {
    std::optional<StepSemantics> step_semantics{};  ///< under which each step must stay legal
    bool allows_new_actions = true;                 ///< otherwise actions are only removed
    /// If set, the only source of new actions: it solves the windows, and there is no substitution.
    WindowEngineFactory make_window_engine{};
    std::uint32_t seed = 0;
    Work search_work = 0;  ///< the work that finding the plan took
};

/// Action elimination, then neighborhood search. Returns the work done. Without `allows_new_actions` and
/// `search_work`, it never iterates over the task's operators, and its budget is linear in the plan's length.
Work optimize_plan(const Task& task, GroundPlan& plan, const PlanOptimizationOptions& options);

}  // namespace plansat
