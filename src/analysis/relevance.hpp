#pragma once

#include "task/task.hpp"

namespace plansat {

enum class Keep {
    /// Also the facts over which the remaining operators interfere, so that every encoding needs as many
    /// steps as on the whole task.
    Interference,
    /// Only what decides whether a sequence of operators is a plan.
    Plans,
};

/// The task without the operators, facts and axioms that cannot help to reach the goal. Names are shared, so
/// its plans print as plans of the whole task. Cheapest and shortest plans survive.
Task prune_irrelevant(const Task& task, Keep keep);

}  // namespace plansat
