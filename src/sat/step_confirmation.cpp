#include "sat/step_confirmation.hpp"

#include <ranges>
#include <set>

#include "encodings/formula.hpp"
#include "sat/solver.hpp"
#include "task/operator_subset.hpp"
#include "util/exception.hpp"

namespace plansat {

GroundPlan confirm_steps(const Task& task, const GroundPlan& plan, int step_count) {
    if (plan.ops.empty()) return plan;
    // The operators outside the plan are false in every step, so the formula leaves them out.
    OperatorSubset operators(task);
    for (const OpId op : plan.ops) operators.add(op);
    const Subtask subtask = operators.build_subtask(task.initial, task.goal).value();
    Formula formula(subtask.task, {.encoding = &forall_encoding});
    Solver solver(SolverUse::Find);
    const std::set<std::pair<int, OpId>> actions(std::from_range, std::views::zip(plan.steps, plan.ops));
    for (int time = 0; time < step_count; ++time) {
        for (const OpId op : subtask.task.operators.get_ids()) {
            const Lit action = formula.get_actions(time)[op];
            solver.add(Family::Initial,
                       actions.contains({time, subtask.original_operators[op]}) ? action : ~action);
        }
    }
    formula.add_all(step_count, solver);
    if (solver.solve() != SatResult::Sat)
        throw Exception(ErrorKind::Internal, "the formula refutes the plan of the step search");
    GroundPlan confirmed = formula.read_plan(step_count, [&](Lit lit) { return solver.holds(lit); });
    for (OpId& op : confirmed.ops) op = subtask.original_operators[op];
    return confirmed;
}

}  // namespace plansat
