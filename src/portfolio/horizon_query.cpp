#include "portfolio/horizon_query.hpp"

#include <algorithm>

#include "encodings/exporter.hpp"
#include "sat/cheapest_plan.hpp"
#include "sat/engines.hpp"
#include "sat/plan_enumerator.hpp"
#include "util/context.hpp"
#include "validation/check_plan.hpp"

namespace plansat {
namespace {

/// After the last requested plan, the test for a further one gets a quarter of the work so far, and at least
/// this. A refutation can take far longer than all the plans did.
constexpr Work min_completeness_budget = 50 * work_per_millisecond;
constexpr Work completeness_budget_divisor = 4;

class HorizonQueryRunner {
public:
    HorizonQueryRunner(const Input& input, const Task& task, const SolverConfiguration& configuration,
                       SolveProgress& progress)
        : input_(input),
          task_(task),
          configuration_(configuration),
          progress_(progress),
          horizon_(configuration.horizons.value().first),
          analyses_(task) {}

    void run() {
        progress_.update([&](SolveResult& result) {
            result.engine = get_choice_name(engine_choices, EngineKind::Sat);
            result.encoding = configuration_.encoding->name;
        });
        if (const std::optional<std::string> conflict = analyses_.find_goal_conflict()) {
            progress_.report_status(Status::Unsolvable, std::nullopt,
                                    [&](SolveResult& result) { result.reason = *conflict; });
        } else if (horizon_ <
                   compute_step_lower_bound(analyses_, configuration_.encoding, configuration_.plain)) {
            Formula formula(task_, make_options());
            report_horizon(formula, SatResult::Unsat, /*is_below_lower_bound=*/true);
        } else {
            const PhaseScope scope(Phase::Solving);
            FixedHorizon& formula = formula_.emplace(task_, make_options(), horizon_, configuration_.seed);
            configuration_.horizon_query == HorizonQuery::Plans ? enumerate_plans(formula)
                                                                : minimize_cost(formula);
        }
        if (Context* context = get_current_context()) context->request_stop(StopReason::Finished);
    }

private:
    FormulaOptions make_options() {
        FormulaOptions options =
            make_formula_options(analyses_, configuration_.encoding, configuration_.plain);
        if (configuration_.horizon_query == HorizonQuery::Plans) options.break_symmetries = false;
        return options;
    }

    void report_horizon(Formula& formula, SatResult result, bool is_below_lower_bound = false) {
        const FormulaSize size = formula.get_exported_size(horizon_);
        progress_.report_horizon(
            {horizon_, result, size.variables, size.clauses, stopwatch_.get_elapsed(), is_below_lower_bound});
        if (result == SatResult::Unsat)
            progress_.report_status(Status::NoPlanWithinBound, std::nullopt, [](SolveResult&) {});
    }

    void enumerate_plans(FixedHorizon& formula) {
        PlanEnumerator enumerator(formula);
        SatResult result = enumerator.find_next_plan();
        report_horizon(formula.get_formula(), result);
        for (std::uint64_t count = 1; result == SatResult::Sat; ++count) {
            progress_.queue_enumerated_plan(check_plan(input_, task_, enumerator.get_plan()));
            if (count == configuration_.max_plan_count) {
                result = enumerator.find_next_plan(
                    std::max(min_completeness_budget, formula.get_work() / completeness_budget_divisor));
                break;
            }
            result = enumerator.find_next_plan();
        }
        progress_.finish_enumeration(/*is_complete=*/result == SatResult::Unsat);
    }

    void minimize_cost(FixedHorizon& formula) {
        const SatResult sat_result = formula.solve();
        report_horizon(formula.get_formula(), sat_result);
        if (sat_result != SatResult::Sat) return;
        const CheapestPlan cheapest = find_cheapest_plan(analyses_, formula);
        progress_.report_status(Status::Solved, check_plan(input_, task_, cheapest.plan),
                                [&](SolveResult& result) {
                                    result.proven = cheapest.proven;
                                    result.cheapest_within_steps = horizon_;
                                });
    }

    const Input& input_;
    const Task& task_;
    const SolverConfiguration& configuration_;
    SolveProgress& progress_;
    int horizon_;
    Stopwatch stopwatch_;
    Analyses analyses_;
    std::optional<FixedHorizon> formula_;  ///< a member, so that it is freed after the result is final
};

}  // namespace

void run_horizon_query(const Input& input, const Task& whole_task, const SolverConfiguration& configuration,
                       SolveProgress& progress) {
    progress.report_start({whole_task.facts.size(), whole_task.operators.size()});
    // Relevance pruning keeps a cheapest plan, but not all plans.
    if (configuration.horizon_query == HorizonQuery::Plans)
        return HorizonQueryRunner(input, whole_task, configuration, progress).run();
    const Task task = prune_for_encoding(whole_task, configuration.encoding);
    HorizonQueryRunner(input, task, configuration, progress).run();
}

}  // namespace plansat
