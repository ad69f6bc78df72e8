#include "plan_optimization/plan_optimization.hpp"

#include "plan_optimization/action_elimination.hpp"
#include "plan_optimization/neighborhood_search.hpp"
#include "plan_optimization/substitution.hpp"
#include "search/search.hpp"
#include "util/context.hpp"

namespace plansat {

namespace {

/// The budget of each technique includes `search_work` divided by this.
constexpr Work search_work_divisor = 5;
/// Base budgets, independent of `search_work`: for each plan, or for each of its operators.
constexpr Work elimination_base_budget = 10 * work_per_millisecond;
constexpr Work elimination_budget_per_operator = 10'000;
constexpr Work substitution_base_budget = 2 * work_per_millisecond;
constexpr Work neighborhood_budget_per_operator = 30'000;
/// Another window engine works after A*, and must also do without substitution.
constexpr Work window_engine_budget_per_operator = 50'000;
/// Extracting a window is linear in the plan's length, so a longer plan cannot get a whole pass in linear
/// time.
constexpr std::size_t max_budgeted_plan_length = 2'500;

}  // namespace

Work optimize_plan(const Task& task, GroundPlan& plan, const PlanOptimizationOptions& options) {
    const PhaseScope scope(Phase::PlanOptimization);
    const Work search_work = options.search_work;
    // Derived facts are evaluated only between chained steps too.
    const bool is_parallel =
        options.step_semantics && (options.step_semantics != StepSemantics::Chained || !task.axioms.empty());
    const auto eliminate_actions = [&] {
        return eliminate_redundant_actions(
            task, task.initial, task.goal, plan, is_parallel ? StepRule::FromStepStart : StepRule::InOrder,
            elimination_base_budget + elimination_budget_per_operator * static_cast<Work>(plan.ops.size()) +
                search_work / search_work_divisor);
    };
    Work elimination_work = eliminate_actions();
    if (!options.allows_new_actions) return elimination_work;

    const std::vector<OpId> eliminated_ops = plan.ops;
    const Work budget =
        (options.make_window_engine ? window_engine_budget_per_operator : neighborhood_budget_per_operator) *
            static_cast<Work>(std::min(plan.ops.size(), max_budgeted_plan_length)) +
        search_work / search_work_divisor;
    const auto neighborhood_search = make_neighborhood_search(
        task, options.seed, options.make_window_engine ? options.make_window_engine : make_window_astar);
    neighborhood_search->receive_plan(plan.ops);
    while (neighborhood_search->get_work() < budget &&
           neighborhood_search->run(budget - neighborhood_search->get_work()) == SearchStatus::Solved)
        plan = neighborhood_search->get_plan();
    if (plan.steps.empty() && !options.make_window_engine)
        elimination_work += eliminate_with_substitution(
            task, plan.ops, substitution_base_budget + search_work / search_work_divisor);
    // A replaced operator can make others redundant.
    if (plan.ops != eliminated_ops) elimination_work += eliminate_actions();
    return elimination_work + neighborhood_search->get_work();
}

}  // namespace plansat
