// Where actions share a name, regression from the goal shows early that a choice among them cannot succeed.
#pragma once

#include "formats/plan_file.hpp"
#include "validation/plan_simulator.hpp"

namespace plansat {

/// For each action of the plan, the values that must hold after it, whichever candidates are chosen: a later
/// precondition or the goal requires them, and no action in between can achieve them. Only atoms that the
/// action may change are listed.
std::vector<std::vector<AtomValue>> find_required_values(PlanSimulator& simulator,
                                                         std::span<const PlanAction> actions);

}  // namespace plansat
