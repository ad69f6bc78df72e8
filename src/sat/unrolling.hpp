#pragma once

#include "sat/goal_directed_branching.hpp"
#include "sat/lazy_ranks.hpp"

namespace plansat {

/// A formula that grows step by step in one incremental solver. The goal is an assumption, so the horizons up
/// to `get_step_count()` can be solved in any order, and share the learned clauses.
class Unrolling {
public:
    /// With `SolverUse::Find` it uses goal-directed branching, if CaDiCaL supports that.
    Unrolling(const Task& task, FormulaOptions options, SolverUse use, std::uint32_t seed);

    int get_step_count() const { return step_count_; }
    void add_step();
    /// Requires `horizon <= get_step_count()`. `assumptions`, and `temporary_clause` unless it is empty, hold
    /// for this call only.
    SatResult solve_horizon(int horizon, Work limit, std::span<const Lit> assumptions = {},
                            Clause temporary_clause = {});
    /// After `Sat`.
    const GroundPlan& get_plan() const { return plan_; }

    Formula& get_formula() { return formula_; }
    Solver& get_solver() { return solver_; }
    Work get_work() const { return template_work_ + solver_.get_work() + ranks_.get_work(); }
    /// Estimates for one call of `add_step`.
    Work estimate_work_per_step() const;
    std::size_t estimate_bytes_per_step() const;

private:
    void freeze_last_state();

    Formula formula_;
    Work template_work_;
    std::optional<GoalDirectedBranching> branching_;
    Solver solver_;
    LazyRanks ranks_;
    int step_count_ = 0;
    GroundPlan plan_;
};

}  // namespace plansat
