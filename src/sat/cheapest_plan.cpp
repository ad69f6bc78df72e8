// OLL with stratification, hardening and core minimization. An operator's occurrences at all times form one
// sum, so a core is a disjunctive action landmark, whatever the times. LM-cut supplies the first cores.

#include "sat/cheapest_plan.hpp"

#include <algorithm>
#include <cassert>

#include "cnf/oll_objective.hpp"
#include "heuristics/landmark_cut.hpp"
#include "plan_optimization/plan_optimization.hpp"
#include "util/context.hpp"

namespace plansat {
namespace {

/// One LM-cut evaluation can be quadratic in the task. The solver finds the cores that this leaves out.
constexpr Work landmark_cut_budget = 1000 * work_per_millisecond;
/// Minimizing a core gets the work that finding it took, and this much more, since small cores give small
/// totalizers.
constexpr Work base_minimization_budget = 20 * work_per_millisecond;
/// One term may use this fraction of that budget.
constexpr Work minimization_call_divisor = 8;

class CostMinimizer {
public:
    explicit CostMinimizer(FixedHorizon& formula)
        : formula_(formula),
          task_(formula.get_task()),
          objective_([&formula] { return formula.allocate_variable(); }, formula.get_solver()),
          best_plan_(formula.get_plan()),
          upper_bound_(sum_costs(best_plan_)) {}

    GroundPlan minimize(const Cuts& landmarks) {
        if (upper_bound_ > 0) add_objective(landmarks);
        Cost min_weight = select_stratum_below(max_plan_cost + 1);
        while (objective_.get_lower_bound() < upper_bound_) {
            objective_.harden_terms(upper_bound_);
            std::vector<TermId> terms = objective_.select_terms(min_weight);
            const Work start_work = formula_.get_work();
            if (solve_without(terms, Solver::no_limit) == SatResult::Unsat) {
                minimize_core(terms, base_minimization_budget + formula_.get_work() - start_work);
                if (terms.empty()) break;  // hardening has excluded every plan that is left
                objective_.add_core(terms);
            } else if (!objective_.relax_cores()) {
                assert(min_weight > 1 || objective_.get_lower_bound() >= upper_bound_);
                min_weight = select_stratum_below(min_weight);
            }
        }
        return std::move(best_plan_);
    }

private:
    void add_objective(const Cuts& landmarks) {
        const PhaseScope scope(Phase::Encoding);
        IdVector<OpId, TermId> first_occurrences(task_.operators.size());
        for (const OpId op : task_.operators.get_ids()) {
            if (task_.operators[op].cost == 0) continue;
            std::vector<Lit> occurrences;
            occurrences.reserve(static_cast<std::size_t>(formula_.get_horizon()));
            for (int time = 0; time < formula_.get_horizon(); ++time)
                occurrences.push_back(formula_.get_operator_variable(time, op));
            first_occurrences[op] = objective_.add_sum(std::move(occurrences), task_.operators[op].cost);
        }
        for (const CutId cut : landmarks.members.get_ids()) {
            std::vector<TermId> core;
            for (const OpId op : landmarks.members[cut]) core.push_back(first_occurrences[op]);
            assert(std::ranges::all_of(core, &TermId::is_valid));
            objective_.add_core(core);
        }
        objective_.relax_cores();
    }

    /// A stratum spans a factor of two, so that there are few whatever the number of distinct weights.
    Cost select_stratum_below(Cost limit) const { return objective_.find_max_weight_below(limit) / 2 + 1; }

    Cost sum_costs(const GroundPlan& plan) const {
        Cost sum = 0;
        for (const OpId op : plan.ops) sum = saturating_sum(sum, task_.operators[op].cost);
        return sum;
    }

    /// Assumes that `terms` are false. On `Unsat`, reduces them to a core; on `Sat`, updates the best plan.
    SatResult solve_without(std::vector<TermId>& terms, Work limit) {
        std::vector<Lit> assumptions;
        assumptions.reserve(terms.size());
        for (const TermId term : terms) assumptions.push_back(~objective_.get_literal(term));
        const SatResult result = formula_.solve(assumptions, limit);
        if (result == SatResult::Unsat) {
            std::erase_if(terms, [&](TermId term) {
                return !formula_.get_solver().is_failed_assumption(~objective_.get_literal(term));
            });
        } else if (result == SatResult::Sat && sum_costs(formula_.get_plan()) < upper_bound_) {
            best_plan_ = formula_.get_plan();
            upper_bound_ = sum_costs(best_plan_);
        }
        return result;
    }

    /// Tries to remove each term, the lightest first, since the minimum weight is what the core gains.
    void minimize_core(std::vector<TermId>& core, Work budget) {
        const Work work_limit = formula_.get_work() + budget;
        std::ranges::stable_sort(core, std::greater(),
                                 [&](TermId term) { return objective_.get_weight(term); });
        for (const TermId candidate : std::vector(core.rbegin(), core.rend())) {
            if (core.size() <= 1 || formula_.get_work() > work_limit) return;
            std::vector<TermId> others = core;
            if (std::erase(others, candidate) != 0 &&
                solve_without(others, budget / minimization_call_divisor) == SatResult::Unsat)
                core = std::move(others);
        }
    }

    FixedHorizon& formula_;
    const Task& task_;
    OllObjective objective_;
    GroundPlan best_plan_;
    Cost upper_bound_;  ///< the cost of `best_plan_`
};

/// In every encoding, a plan that needs more than `horizon` steps has more than `horizon` operators.
bool is_cheaper_than_longer_plans(const Task& task, Cost cost, int horizon) {
    const Cost min_length = Cost{horizon} + 1;
    const Cost min_operator_cost = (cost + min_length - 1) / min_length;
    return std::ranges::all_of(task.operators,
                               [&](const Operator& op) { return op.cost >= min_operator_cost; });
}

}  // namespace

CheapestPlan find_cheapest_plan(Analyses& analyses, FixedHorizon& formula) {
    const Task& task = formula.get_task();
    if (task.initial.holds(task.goal)) return {{}, {.steps = true, .length = true, .cost = true}};

    Cuts landmarks;
    Cost admissible_bound = 0;
    {
        const PhaseScope scope(Phase::Analysis);
        admissible_bound =
            LmCut(analyses.get_relaxed_task()).evaluate(task.initial, landmark_cut_budget, &landmarks);
    }
    GroundPlan plan = CostMinimizer(formula).minimize(landmarks);

    const StepSemantics semantics = formula.get_formula().get_options().encoding->semantics;
    if (std::ranges::any_of(plan.ops, [&](OpId op) { return task.operators[op].cost == 0; })) {
        // The objective does not exclude redundant operators of cost 0.
        optimize_plan(task, plan, {.step_semantics = semantics, .allows_new_actions = false});
    }
    const Cost cost = get_cost(task, plan.ops);
    const bool has_min_cost =
        cost <= admissible_bound || is_cheaper_than_longer_plans(task, cost, formula.get_horizon());
    const bool has_min_length = has_min_cost && task.has_unit_costs();
    return {std::move(plan),
            {.steps = has_min_length && semantics == StepSemantics::Sequential,
             .length = has_min_length,
             .cost = has_min_cost}};
}

}  // namespace plansat
