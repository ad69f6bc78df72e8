#include "sat/subgoal_solver.hpp"

#include <algorithm>
#include <cmath>

#include "plan_optimization/action_elimination.hpp"
#include "sat/unrolling.hpp"

namespace plansat {

namespace {

/// The number of relaxed plans in the first round. Both fewer and more slow down the benchmarks.
constexpr int initial_plan_count = 3;
/// After more consecutive relaxed plans that add no operator, the lookahead returns to the start state.
constexpr int max_redundant_plan_count = 2;
/// The weight of an operator is 1, plus this times its cost relative to the average cost.
constexpr double average_weight = 3;
/// The maximum random increase of a weight: enough for a detour of two operators.
constexpr Cost weight_noise = 8;
/// The steps that each round adds to the horizon. A chained step holds an operator sequence, so few are
/// needed.
constexpr int steps_per_round = 2;

}  // namespace

SubgoalSolver::SubgoalSolver(const RelaxedTask& relaxed, std::uint32_t seed)
    : task_(relaxed.task),
      exploration_(relaxed),
      executor_(task_, {.counts_threats_to_false_literals = true, .rescans_after_each_operator = true}),
      subset_(task_),
      random_(seed) {
    double total_cost = 0;
    for (const Operator& op : task_.operators) total_cost += static_cast<double>(op.cost);
    const double scale =
        average_weight * static_cast<double>(task_.operators.size()) / std::max(total_cost, 1.0);
    for (const Operator& op : task_.operators)
        weights_.add(1 + std::lround(scale * static_cast<double>(op.cost)));
    randomize_costs(0);
}

/// Adds up to `noise` to each weight. A linear congruential generator is used, because this runs for every
/// operator.
void SubgoalSolver::randomize_costs(Cost noise) {
    std::uint64_t random_state = random_.draw_word();
    exploration_.set_costs([&](OpId op) {
        random_state = random_state * 6364136223846793005ULL + 1442695040888963407ULL;
        return weights_[op] +
               static_cast<Cost>(((random_state >> 32U) * static_cast<std::uint64_t>(noise + 1)) >> 32U);
    });
}

std::optional<std::vector<OpId>> SubgoalSolver::reach_goal(const State& start, std::span<const Literal> goal,
                                                           int round_count) {
    subset_.clear();
    reset_lookahead(start);
    for (int round = 0; round < round_count; ++round) {
        const std::size_t size_before = subset_.size();
        const bool has_reached_goal = extend_subset(start, goal, initial_plan_count << round);
        if (subset_.size() == size_before && !has_reached_goal) break;
        if (auto ops = solve_subset(start, goal, round)) return ops;
    }
    return std::nullopt;
}

void SubgoalSolver::reset_lookahead(const State& start) {
    lookahead_state_ = start;
    lookahead_index_ = 0;
}

/// Returns whether the execution of the relaxed plans has reached `goal`.
bool SubgoalSolver::extend_subset(const State& start, std::span<const Literal> goal, int plan_count) {
    std::size_t min_plan_length = 0;
    for (int i = 0; i < plan_count; ++i) {
        const std::size_t size_before = subset_.size();
        const bool is_reachable = exploration_.explore(lookahead_state_, goal) != unreachable;
        if (!is_reachable && lookahead_state_ == start) return false;
        const std::span<const OpId> plan =
            is_reachable ? exploration_.extract_relaxed_plan(goal) : std::span<const OpId>();
        const bool has_advanced = add_relaxed_plan(plan);
        // A plan that is shorter than all before it shows progress, and is not counted.
        if (has_advanced && plan.size() < min_plan_length) ++plan_count;
        if (has_advanced && (i == 0 || plan.size() < min_plan_length)) min_plan_length = plan.size();
        if (lookahead_state_.holds(goal)) {
            reset_lookahead(start);
            return true;
        }
        redundant_plan_count_ = subset_.size() == size_before ? redundant_plan_count_ + 1 : 0;
        if (!has_advanced || redundant_plan_count_ > max_redundant_plan_count) reset_lookahead(start);
        if (!has_advanced || redundant_plan_count_ > 0) randomize_costs(weight_noise);
    }
    return false;
}

/// Adds `relaxed_plan` to the subset, and advances `lookahead_state_` by its executable part. The subset
/// lists that part in execution order, so one chained step can hold all of it. Returns whether any operator
/// was executed.
bool SubgoalSolver::add_relaxed_plan(std::span<const OpId> relaxed_plan) {
    executor_.start(lookahead_state_, relaxed_plan);
    while (executor_.execute_applicable()) {
    }
    lookahead_state_ = executor_.get_state();
    work_ += 10 * executor_.get_counts().scanned + 40 * executor_.get_counts().applicable;
    for (const OpId op : executor_.get_executed()) lookahead_index_ = subset_.add_after(lookahead_index_, op);
    for (const OpId op : relaxed_plan) subset_.add(op);
    return !executor_.get_executed().empty();
}

std::optional<std::vector<OpId>> SubgoalSolver::solve_subset(const State& start,
                                                             std::span<const Literal> goal, int round) {
    const std::optional<Subtask> subtask = subset_.build_subtask(start, goal);
    if (!subtask || subtask->task.operators.empty()) return std::nullopt;
    FormulaOptions options{.encoding = &chained_encoding};
    for (const OpId op : subtask->task.operators.get_ids()) options.order.push_back(op);
    Unrolling unrolling(subtask->task, std::move(options), SolverUse::Find, random_.draw_word());

    SatResult result = SatResult::Unsat;
    const int max_horizon = steps_per_round * (round + 1);
    for (int horizon = 1; result == SatResult::Unsat && unrolling.get_step_count() < max_horizon;
         horizon = std::min(max_horizon, 2 * horizon)) {
        while (unrolling.get_step_count() < horizon) unrolling.add_step();
        result = unrolling.solve_horizon(horizon, unrolling.get_work());  // at most doubles the work
    }
    work_ += unrolling.get_work();
    if (result != SatResult::Sat) return std::nullopt;

    GroundPlan plan{unrolling.get_plan().ops};
    work_ += eliminate_redundant_actions(subtask->task, subtask->task.initial, subtask->task.goal, plan,
                                         StepRule::InOrder, unrolling.get_work());
    for (OpId& op : plan.ops) op = subtask->original_operators[op];
    return plan.ops;
}

}  // namespace plansat
