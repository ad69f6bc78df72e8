// Reaches a subgoal from a state, by a small `chained` formula over a subset of the operators.
//
// The subset is a union of relaxed plans. A relaxed plan never restores what it deletes, so each further one
// is computed from the state where the execution of the previous one ended. The SAT solver selects and orders
// the operators.
#pragma once

#include <optional>

#include "analysis/relaxed_exploration.hpp"
#include "analysis/relaxed_plan_executor.hpp"
#include "task/operator_subset.hpp"
#include "util/random.hpp"

namespace plansat {

class SubgoalSolver {
public:
    SubgoalSolver(const RelaxedTask& relaxed, std::uint32_t seed);

    /// Operators that lead from `start` to `goal`. Each of the `round_count` rounds adds twice as many
    /// relaxed plans as the one before.
    std::optional<std::vector<OpId>> reach_goal(const State& start, std::span<const Literal> goal,
                                                int round_count);
    Work get_work() const { return work_ + exploration_.get_work(); }
    /// The part of `get_work()` that is proportional to the subsets, not to the task.
    Work get_subset_work() const { return work_; }

private:
    void randomize_costs(Cost noise);
    void reset_lookahead(const State& start);
    bool extend_subset(const State& start, std::span<const Literal> goal, int plan_count);
    bool add_relaxed_plan(std::span<const OpId> relaxed_plan);
    std::optional<std::vector<OpId>> solve_subset(const State& start, std::span<const Literal> goal,
                                                  int round);

    const Task& task_;
    RelaxedExploration exploration_;
    RelaxedPlanExecutor executor_;
    OperatorSubset subset_;
    RandomNumberGenerator random_;
    State lookahead_state_;  ///< where the next relaxed plan starts
    std::size_t lookahead_index_ =
        0;  ///< in `subset_`, of the last operator on the path to `lookahead_state_`
    IdVector<OpId, Cost> weights_;
    int redundant_plan_count_ = 0;  ///< consecutive relaxed plans that added nothing to `subset_`
    Work work_ = 0;
};

}  // namespace plansat
