#pragma once

#include "task/plan.hpp"

namespace plansat {

/// Has CaDiCaL solve the `forall` formula of `step_count` steps, with its operator variables fixed to those
/// of `plan`, and reads the plan from the model. Throws an internal error if the formula disagrees.
GroundPlan confirm_steps(const Task& task, const GroundPlan& plan, int step_count);

}  // namespace plansat
