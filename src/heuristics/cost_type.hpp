#pragma once

#include "analysis/relaxed_task.hpp"

namespace plansat {

enum class CostType {
    Task,
    Unit,  ///< every operator counts 1, so that a cost is a length
};

inline Cost get_cost(const Task& task, OpId op, CostType costs) {
    return costs == CostType::Unit ? 1 : task.operators[op].cost;
}

inline RelaxedCost get_scaled_cost(const RelaxedTask& relaxed, OpId op, CostType costs) {
    return costs == CostType::Unit ? 1 : relaxed.get_scaled_cost(op);
}

}  // namespace plansat
