#pragma once

#include <functional>
#include <memory>

#include "portfolio/solver_configuration.hpp"
#include "task/engine.hpp"

namespace plansat {

/// Optimizes a plan that took `search_work` to find, as far as the options allow. Returns the work done.
Work optimize_plan_as_configured(const Task& task, const SolverConfiguration& configuration, GroundPlan& plan,
                                 Work search_work);

using EngineFactory = std::function<std::unique_ptr<Engine>(std::uint32_t seed)>;

/// Solves the task repeatedly, with the seeds after `seed`, and optimizes each plan. It can be run again
/// after `Solved`. Its plans are not monotonically cheaper, but diverse, which is what neighborhood search
/// lacks.
std::unique_ptr<Engine> make_restarting_engine(const Task& task, const SolverConfiguration& configuration,
                                               std::uint32_t seed, EngineFactory make_engine);

}  // namespace plansat
