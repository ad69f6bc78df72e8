// Cycle removal by incremental state hashing (Zobrist 1970), in time linear in the plan.
#pragma once

#include "task/plan.hpp"
#include "task/simulator.hpp"

namespace plansat {

/// The plan without the operators between two visits of one state. States are compared by a 64-bit hash, so
/// the caller must validate the result.
GroundPlan copy_without_cycles(const Task& task, Simulator& simulator, State state, const GroundPlan& plan);

}  // namespace plansat
