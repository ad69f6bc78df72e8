// `--plans` and `--optimal` at a single horizon. Each is a series of calls of one solver, on one thread.
#pragma once

#include "formats/input.hpp"
#include "portfolio/solve_progress.hpp"
#include "portfolio/solver_configuration.hpp"

namespace plansat {

/// As `run_planner`, for a `configuration` that has a `horizon_query`.
void run_horizon_query(const Input& input, const Task& whole_task, const SolverConfiguration& configuration,
                       SolveProgress& progress);

}  // namespace plansat
