#include "sat/unrolling.hpp"

#include <cassert>
#include <vector>

#include "util/context.hpp"

namespace plansat {
namespace {

// Measured on CaDiCaL, with the branching's own tables.
constexpr std::size_t bytes_per_clause = 80;
constexpr std::size_t bytes_per_variable = 230;
constexpr Work work_per_template_clause = 50;
constexpr Work work_per_instantiated_clause = 150;

Formula make_formula_with_goal_variable(const Task& task, FormulaOptions options) {
    const PhaseScope scope(Phase::Encoding);
    options.goal_variable = true;
    return {task, std::move(options)};
}

std::size_t count_clauses_per_step(const Formula& formula) {
    return formula.get_state_template().clauses.size() + formula.get_step_template().clauses.size();
}

}  // namespace

Unrolling::Unrolling(const Task& task, FormulaOptions options, SolverUse use, std::uint32_t seed)
    : formula_(make_formula_with_goal_variable(task, std::move(options))),
      template_work_(work_per_template_clause * static_cast<Work>(count_clauses_per_step(formula_))),
      solver_(use, seed),
      ranks_(formula_, solver_) {
    const PhaseScope scope(Phase::Encoding);
    if (use == SolverUse::Find && has_decision_heuristic())
        solver_.connect_decision_heuristic(branching_.emplace(formula_, seed));
    formula_.add_initial_state(ranks_);
    freeze_last_state();
}

void Unrolling::add_step() {
    const PhaseScope scope(Phase::Encoding);
    formula_.check_horizon(step_count_ + 1);
    check_allocation(estimate_bytes_per_step());
    formula_.add_step(step_count_, ranks_);
    for (const FactId fact : formula_.get_task().facts.get_ids())
        solver_.melt(formula_.get_state_variables(step_count_)[fact]);
    ++step_count_;
    freeze_last_state();
}

/// Freezes the facts of the last state, which the next step reads, and its goal variable, which an assumption
/// may contain.
void Unrolling::freeze_last_state() {
    for (const FactId fact : formula_.get_task().facts.get_ids()) {
        check_limits();
        solver_.freeze(formula_.get_state_variables(step_count_)[fact]);
    }
    solver_.freeze(formula_.get_goal_variable(step_count_));
    if (branching_) branching_->extend_to_horizon(step_count_, solver_);
}

SatResult Unrolling::solve_horizon(int horizon, Work limit, std::span<const Lit> assumptions,
                                   Clause temporary_clause) {
    assert(horizon >= 0 && horizon <= step_count_);
    const Lit goal = formula_.get_goal_variable(horizon);
    std::vector<Lit> all_assumptions{goal};
    all_assumptions.append_range(assumptions);
    // Each refinement gets the whole limit again: their number is bounded.
    SatResult result = SatResult::Unknown;
    do {
        if (branching_) branching_->set_goal_horizon(horizon);
        if (!temporary_clause.empty()) solver_.add_temporary_clause(temporary_clause);
        result = solver_.solve(all_assumptions, limit);
    } while (result == SatResult::Sat && !(branching_ && branching_->get_plan()) &&
             ranks_.refine_model(step_count_));
    if (branching_ && branching_->get_plan()) {
        plan_ = *branching_->get_plan();
        return SatResult::Sat;
    }
    if (result == SatResult::Sat)
        plan_ = formula_.read_plan(horizon, [&](Lit lit) { return solver_.holds(lit); });
    if (result == SatResult::Unsat && assumptions.empty() && temporary_clause.empty())
        solver_.add(Family::Goal, ~goal);
    return result;
}

Work Unrolling::estimate_work_per_step() const {
    return work_per_instantiated_clause * static_cast<Work>(count_clauses_per_step(formula_));
}

std::size_t Unrolling::estimate_bytes_per_step() const {
    return bytes_per_clause * count_clauses_per_step(formula_) +
           bytes_per_variable * static_cast<std::size_t>(formula_.get_period());
}

}  // namespace plansat
