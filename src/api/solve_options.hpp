#pragma once

#include "portfolio/solver_configuration.hpp"

namespace plansat {

/// Fills in what the options imply, and throws if they contradict each other. No option is ever ignored.
SolverConfiguration resolve_options(const SolveOptions& options);

}  // namespace plansat
