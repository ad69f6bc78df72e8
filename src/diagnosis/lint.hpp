#pragma once

#include "pddl/lifted_task.hpp"
#include "plansat/error.hpp"
#include "task/task.hpp"

namespace plansat {

/// Warns about valid input that is probably a mistake: inapplicable actions, unreachable goals, undefined
/// costs, and unused predicates and objects. `task` is the unmodified result of `ground`, or null for a
/// domain alone.
void lint(const pddl::LiftedTask& lifted, const Task* task, Diagnostics& diagnostics);

}  // namespace plansat
