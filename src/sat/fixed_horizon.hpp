#pragma once

#include "sat/unrolling.hpp"

namespace plansat {

/// The formula of one horizon in an incremental solver, for queries about all of its plans. Idle steps come
/// last, so a sequence of steps has one assignment of the operator variables.
class FixedHorizon {
public:
    /// `task` must outlive it.
    FixedHorizon(const Task& task, FormulaOptions options, int horizon, std::uint32_t seed);

    const Task& get_task() const { return task_; }
    int get_horizon() const { return unrolling_.get_step_count(); }
    Lit get_operator_variable(int time, OpId op) { return unrolling_.get_formula().get_actions(time)[op]; }
    /// A new variable. Like the operator variables, it is never eliminated.
    Lit allocate_variable();

    /// An empty `temporary_clause` is ignored.
    SatResult solve(std::span<const Lit> assumptions = {}, Work limit = Solver::no_limit,
                    Clause temporary_clause = {}) {
        return unrolling_.solve_horizon(get_horizon(), limit, assumptions, temporary_clause);
    }
    /// That of the last call that returned `Sat`.
    const GroundPlan& get_plan() const { return unrolling_.get_plan(); }

    Solver& get_solver() { return unrolling_.get_solver(); }
    Formula& get_formula() { return unrolling_.get_formula(); }
    Work get_work() const { return unrolling_.get_work(); }

private:
    void add_idle_step_order();

    const Task& task_;
    Unrolling unrolling_;
    std::int64_t variable_count_ = 0;
};

}  // namespace plansat
