#pragma once

#include "sat/engines.hpp"

namespace plansat::test {

/// Runs an engine until its status is not `Running`, or until it has spent `work_limit`.
SearchStatus run_to_end(Engine& engine, Work work_limit = 20'000 * work_per_millisecond);

/// Solves the exported formula of one horizon in a fresh solver.
std::optional<GroundPlan> solve_horizon_formula(Formula& formula, int horizon);

/// The first horizon with a plan, up to `max_horizon`. The plan must be valid.
std::optional<int> find_first_horizon(const Task& task, const FormulaOptions& options, int max_horizon);

bool is_plan(const Task& task, const GroundPlan& plan);

}  // namespace plansat::test
