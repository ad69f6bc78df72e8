#pragma once

#include <functional>
#include <span>

#include "formats/plan_file.hpp"
#include "plansat/validate.hpp"
#include "validation/plan_simulator.hpp"
#include "validation/step_checker.hpp"

namespace plansat {

struct Validation {
    bool valid = false;
    /// Starts at 1. Empty for an invalid plan whose steps all apply but do not reach the goal.
    std::optional<std::size_t> failed_step;
    std::string reason;                ///< a whole sentence that names the step and the condition
    std::vector<std::string> actions;  ///< those that were applied, as the task spells them
    std::vector<StepChanges> trace;    ///< one for each of them, on request
    Cost cost = 0;                     ///< of those actions
    int cost_decimals = 0;
    bool unit_costs = true;
};

struct ValidationOptions {
    bool trace = false;
    /// `Simultaneous` applies to the actions with equal time stamps, and the others to the plan's steps.
    StepSemantics semantics = StepSemantics::Simultaneous;
    /// Returns some of the changes expected of the step with this index. They disambiguate actions of one
    /// name.
    std::function<StepChanges(std::size_t)> get_expected_changes{};
};

/// Executes `actions`, given without their outer parentheses, from the initial state of `simulator`. Where
/// several actions share a name, the plan is valid if some choice among them is, and has the cost of the
/// cheapest valid choice.
Validation validate(PlanSimulator& simulator, std::span<const PlanAction> actions,
                    const ValidationOptions& options = {});

}  // namespace plansat
