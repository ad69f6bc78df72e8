#pragma once

#include "formats/input.hpp"
#include "portfolio/solve_progress.hpp"
#include "portfolio/solver_configuration.hpp"

namespace plansat {

/// Solves `task`, the whole ground task of `input`, and reports to `progress`. As soon as the result is
/// final, it stops the current context with `StopReason::Finished`: joining threads and freeing engines can
/// take long.
void run_planner(const Input& input, const Task& task, const SolverConfiguration& configuration,
                 SolveProgress& progress);

}  // namespace plansat
