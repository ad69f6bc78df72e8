// Decides whether several actions of a plan may share a step. It uses only a `PlanSimulator`, so it shares no
// code with the grounder or the encodings.
#pragma once

#include <span>

#include "task/step_semantics.hpp"
#include "validation/plan_simulator.hpp"

namespace plansat {

struct StepAction {
    std::string_view text;
    std::size_t candidate = 0;
};

struct StepViolation {
    std::size_t action_index = 0;  ///< within the step
    std::string reason;            ///< a clause whose subject, "it", is that action
};

/// `simulator` must be in the step's first state, and is left in an unspecified state. An action that is
/// inapplicable regardless of the others is a violation too.
std::optional<StepViolation> check_step(PlanSimulator& simulator, StepSemantics semantics,
                                        std::span<const StepAction> actions);

/// One value for each atom, sorted by bit. An add overrides a delete.
std::vector<AtomValue> resolve_effects(std::vector<AtomValue> effects);

}  // namespace plansat
