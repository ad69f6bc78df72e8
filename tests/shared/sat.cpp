#include "shared/sat.hpp"

#include <doctest/doctest.h>

#include "sat/solver.hpp"
#include "task/simulator.hpp"

namespace plansat::test {

SearchStatus run_to_end(Engine& engine, Work work_limit) {
    SearchStatus status = SearchStatus::Running;
    while (status == SearchStatus::Running && engine.get_work() < work_limit)
        status = engine.run(work_per_millisecond);
    return status;
}

std::optional<GroundPlan> solve_horizon_formula(Formula& formula, int horizon) {
    Solver solver(SolverUse::Find);
    formula.add_all(horizon, solver);
    if (solver.solve() != SatResult::Sat) return std::nullopt;
    return formula.read_plan(horizon, [&](Lit lit) { return solver.holds(lit); });
}

std::optional<int> find_first_horizon(const Task& task, const FormulaOptions& options, int max_horizon) {
    Formula formula(task, options);
    for (int horizon = 0; horizon <= max_horizon; ++horizon) {
        if (const std::optional<GroundPlan> plan = solve_horizon_formula(formula, horizon)) {
            CHECK(is_plan(task, *plan));
            return horizon;
        }
    }
    return std::nullopt;
}

bool is_plan(const Task& task, const GroundPlan& plan) {
    return Simulator(task).achieves(task.initial, plan.ops, task.goal);
}

}  // namespace plansat::test
