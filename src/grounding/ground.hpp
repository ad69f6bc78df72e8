#pragma once

#include "grounding/progress.hpp"
#include "pddl/lifted_task.hpp"
#include "task/task.hpp"

namespace plansat {

/// The part of the task that is reachable when deletes are ignored, with its mutex groups. Static facts and
/// operators that change nothing are left out. A goal that cannot be reached stays, as a fact that nothing
/// adds. `progress`, if given, is kept up to date for other threads.
Task ground(const pddl::LiftedTask& lifted, GroundingProgress* progress = nullptr);

namespace grounding {

/// Like `ground`, without the final pruning: the task still has constant facts and unreachable operators.
Task instantiate_task(const pddl::LiftedTask& lifted, GroundingProgress* observed_progress = nullptr);

}  // namespace grounding
}  // namespace plansat
