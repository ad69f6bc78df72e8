// Plans are validated against the parsed input, never against the task that the engines were given.
#pragma once

#include "formats/input.hpp"
#include "plansat/result.hpp"
#include "task/plan.hpp"
#include "validation/validator.hpp"

namespace plansat {

/// Validates a plan of `task`, which was built from `input`. An invalid plan is an internal error.
Plan check_plan(const Input& input, const Task& task, const GroundPlan& plan);

/// Validates parenthesized `actions`, as `decode` extracts them. An invalid plan is an input error.
Plan check_actions(const Input& input, std::vector<std::string> actions, std::vector<int> steps = {});

/// Reads and validates a plan file. An unreadable line goes to `diagnostics`, and throws.
Validation validate_plan_source(const Input& input, const Source& plan, const ValidationOptions& options,
                                Diagnostics& diagnostics);

/// The actions that were applied, and their cost.
Plan make_plan(Validation validation, std::vector<int> steps);

}  // namespace plansat
