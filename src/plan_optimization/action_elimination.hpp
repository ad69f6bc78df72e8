// Greedy action elimination (Nakhost and Müller 2010): removes an operator and all that then become
// inapplicable, and keeps the change if the goal still holds.
#pragma once

#include "task/plan.hpp"
#include "util/work.hpp"

namespace plansat {

/// The constraint on the plan's steps that action elimination preserves.
enum class StepRule {
    InOrder,        ///< the operators are applicable in sequence
    FromStepStart,  ///< also, each operator does what it would do in the first state of its step
};

/// Shortens a plan that leads from `start` to `goal`. Cycles (the operators between two visits of a state)
/// are always removed; action elimination runs to its fixed point or until `budget` is spent. Returns the
/// work done.
Work eliminate_redundant_actions(const Task& task, const State& start, std::span<const Literal> goal,
                                 GroundPlan& plan, StepRule step_rule, Work budget);

}  // namespace plansat
