#include "task/plan.hpp"

#include "util/exception.hpp"

namespace plansat {

Cost get_cost(const Task& task, std::span<const OpId> ops) {
    Cost sum = 0;
    for (const OpId op : ops) {
        if (__builtin_add_overflow(sum, task.operators[op].cost, &sum) || sum > max_plan_cost) {
            throw Exception(ErrorKind::Input, "the plan's cost is past the limit of 2^126");
        }
    }
    return sum;
}

}  // namespace plansat
