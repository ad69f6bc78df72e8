#pragma once

#include <span>
#include <vector>

#include "task/task.hpp"

namespace plansat {

struct GroundPlan {
    std::vector<OpId> ops{};  ///< in the order of execution
    /// The parallel step of each operator if the plan was decoded from a formula of one horizon; otherwise
    /// empty.
    std::vector<int> steps{};
};

/// Throws if the sum exceeds `max_plan_cost`.
Cost get_cost(const Task& task, std::span<const OpId> ops);

}  // namespace plansat
