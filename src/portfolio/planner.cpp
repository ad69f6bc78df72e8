#include "portfolio/planner.hpp"

#include <atomic>

#include "analysis/relevance.hpp"
#include "encodings/exporter.hpp"
#include "plan_optimization/plan_optimization.hpp"
#include "portfolio/cross_check.hpp"
#include "portfolio/exported_engine.hpp"
#include "portfolio/horizon_query.hpp"
#include "portfolio/portfolio_builder.hpp"
#include "portfolio/restarting_engine.hpp"
#include "util/context.hpp"
#include "util/exception.hpp"
#include "validation/check_plan.hpp"

namespace plansat {
namespace {

/// A plan that took this much work is also reported before it is optimized, in case a limit comes in between.
constexpr Work early_report_work = 50 * work_per_millisecond;

Status to_status(SearchStatus status) {
    switch (status) {
        case SearchStatus::Solved: return Status::Solved;
        case SearchStatus::Unsolvable: return Status::Unsolvable;
        case SearchStatus::NoPlanWithinBound: return Status::NoPlanWithinBound;
        case SearchStatus::Running:
        case SearchStatus::UnsolvedIncomplete: break;
    }
    return Status::GaveUp;
}

/// Its slice callbacks run concurrently. Plans are optimized and validated with no lock held.
class Planner {
public:
    Planner(const Input& input, const Task& whole_task, const SolverConfiguration& configuration,
            SolveProgress& progress)
        : input_(input),
          configuration_(configuration),
          progress_(progress),
          task_(configuration.encoding != nullptr ? prune_for_encoding(whole_task, configuration.encoding)
                                                  : prune_irrelevant(whole_task, Keep::Plans)),
          analyses_(task_),
          builder_{input, whole_task, analyses_, configuration, progress, incumbent_} {}

    void run() {
        std::vector<PortfolioPhase> phases;
        for (const PhaseConfiguration& phase : select_solving_phases(configuration_, task_))
            phases.push_back(builder_.build_phase(phase));
        if (configuration_.proof_directory) prepare_proof_directory(*configuration_.proof_directory, input_);
        progress_.report_start({builder_.whole_task.facts.size(), builder_.whole_task.operators.size()});
        for (PortfolioPhase& phase : phases) {
            if (!has_result_) run_portfolio(phase, std::bind_front(&Planner::handle_solver_slice, this));
        }
        if (configuration_.anytime && best_cost_ && !is_finished_) {
            phases.clear();
            improve_plan();
        }
        finish();
    }

private:
    SchedulerAction handle_solver_slice(ScheduledEngine& scheduled, SearchStatus status) {
        if (scheduled.proves_unsolvability_only && status != SearchStatus::Unsolvable) {
            return status == SearchStatus::Running && !has_result_ ? SchedulerAction::Continue
                                                                   : SchedulerAction::RemoveEngine;
        }
        if (configuration_.cross_check) return handle_cross_check_slice(scheduled, status);
        if (has_result_) return SchedulerAction::StopAll;
        if (status == SearchStatus::Running) {
            if (scheduled.work_limit == INT64_MAX) report_statistics(scheduled);
            return continue_engine(scheduled);
        }
        if (status != SearchStatus::UnsolvedIncomplete && has_result_.exchange(true))
            return SchedulerAction::StopAll;
        report_statistics(scheduled);
        if (status == SearchStatus::UnsolvedIncomplete) return SchedulerAction::RemoveEngine;
        accept_result(scheduled, status);
        const bool can_improve =
            configuration_.anytime && status == SearchStatus::Solved && !scheduled.engine->get_proven().cost;
        return can_improve ? SchedulerAction::StopAll : finish();
    }

    SchedulerAction continue_engine(ScheduledEngine& scheduled) const {
        incumbent_.deliver_plan(scheduled);
        return SchedulerAction::Continue;
    }

    void improve_plan() {
        PortfolioPhase phase = builder_.build_phase(select_improving_phase(configuration_, task_));
        incumbent_.publish_plan(best_ops_);
        for (ScheduledEngine& scheduled : phase | std::views::join) incumbent_.deliver_plan(scheduled);
        run_portfolio(phase, std::bind_front(&Planner::handle_improver_slice, this));
    }

    SchedulerAction handle_improver_slice(ScheduledEngine& scheduled, SearchStatus status) {
        if (status == SearchStatus::Running) return continue_engine(scheduled);
        if (status == SearchStatus::NoPlanWithinBound) {
            // The engine's bound is the cost of a plan that has been reported.
            progress_.update([&](SolveResult& result) {
                result.proven.cost = true;
                result.proven.length = task_.has_unit_costs();
            });
            return finish();
        }
        if (status != SearchStatus::Solved) return SchedulerAction::RemoveEngine;
        GroundPlan plan = scheduled.engine->get_plan();
        optimize_plan(task_, plan, {.allows_new_actions = false});
        report_plan(scheduled, plan);
        return scheduled.engine->get_proven().cost ? finish() : continue_engine(scheduled);
    }

    SchedulerAction handle_cross_check_slice(const ScheduledEngine& scheduled, SearchStatus status) {
        report_statistics(scheduled);
        const bool is_search = scheduled.kind == EngineKind::Search;
        const bool is_search_finished =
            is_search && (status == SearchStatus::Solved || status == SearchStatus::Unsolvable);
        std::optional<std::size_t> shortest_length;
        if (is_search && status == SearchStatus::Solved)
            shortest_length = check_plan(input_, task_, scheduled.engine->get_plan()).actions.size();
        if (!is_search && status != SearchStatus::Running) {
            has_result_ = true;
            accept_result(scheduled, status);
        }

        const std::scoped_lock lock(mutex_);
        if (!is_search && status != SearchStatus::Running) cross_check_.is_sat_finished = true;
        if (is_search_finished) {
            cross_check_.is_search_finished = true;
            cross_check_.shortest_length = shortest_length;
        }
        if (cross_check_.is_search_finished)
            compare_with_search(progress_.get_snapshot().result, cross_check_.shortest_length);
        if (is_search && status == SearchStatus::Unsolvable) {
            accept_result(scheduled, status);
            cross_check_.is_sat_finished =
                true;  // it has found no plan, and could never prove that there is none
        }
        progress_.update([&](SolveResult& result) { result.cross_check = cross_check_; });
        if (cross_check_.is_sat_finished && cross_check_.is_search_finished) return finish();
        return status == SearchStatus::Running ? SchedulerAction::Continue : SchedulerAction::RemoveEngine;
    }

    void accept_result(const ScheduledEngine& scheduled, SearchStatus status) {
        if (status != SearchStatus::Solved) {
            std::string reason;
            if (status == SearchStatus::Unsolvable) {
                reason = analyses_.find_goal_conflict().value_or(
                    "a complete search of the reachable states finds none that holds the goal");
            }
            return report_result(scheduled, to_status(status), std::nullopt, reason);
        }
        const PhaseScope scope(Phase::PlanOptimization);
        const Engine& engine = *scheduled.engine;
        GroundPlan plan = engine.get_plan();
        if (!engine.get_proven().cost && !engine.get_proven().length) {
            if (engine.get_work() > early_report_work) report_plan(scheduled, plan);
            optimize_plan_as_configured(task_, configuration_, plan, engine.get_work());
        }
        report_plan(scheduled, plan, true);
    }

    /// Ignores a plan that is no cheaper than the best, unless it is proven cheapest or
    /// `replaces_equal_cost`.
    void report_plan(const ScheduledEngine& scheduled, const GroundPlan& plan,
                     bool replaces_equal_cost = false) {
        const Cost cost = get_cost(task_, plan.ops);
        const auto is_improvement = [&] {
            return !best_cost_ || cost < *best_cost_ ||
                   (cost == *best_cost_ && (replaces_equal_cost || scheduled.engine->get_proven().cost));
        };
        std::unique_lock lock(mutex_);
        if (!is_improvement()) return;
        lock.unlock();
        Plan checked_plan = check_plan(input_, task_, plan);
        lock.lock();
        if (!is_improvement()) return;
        best_cost_ = cost;
        best_ops_ = plan.ops;
        report_result(scheduled, Status::Solved, std::move(checked_plan), "");
        if (configuration_.anytime) incumbent_.publish_plan(plan.ops);
    }

    void report_result(const ScheduledEngine& scheduled, Status status, std::optional<Plan> plan,
                       const std::string& reason) {
        progress_.report_status(status, std::move(plan), [&](SolveResult& result) {
            result.proven = scheduled.engine->get_proven();
            result.engine = get_choice_name(engine_choices, scheduled.kind);
            result.encoding = scheduled.encoding != nullptr ? scheduled.encoding->name : "";
            result.reason = reason;
        });
    }

    void report_statistics(const ScheduledEngine& scheduled) {
        const std::optional<SearchCounts> counts = scheduled.engine->get_counts();
        if (!counts) return;
        SearchStatistics statistics{
            .expanded = counts->expanded, .generated = counts->generated, .evaluated = counts->evaluated};
        if (counts->initial_h)
            statistics.initial_heuristic_value = format_cost(*counts->initial_h, task_.cost_decimals);
        progress_.update([&](SolveResult& result) { result.search_statistics = std::move(statistics); });
    }

    SchedulerAction finish() {
        is_finished_ = true;
        if (Context* context = get_current_context()) context->request_stop(StopReason::Finished);
        return SchedulerAction::StopAll;
    }

    const Input& input_;
    const SolverConfiguration& configuration_;
    SolveProgress& progress_;
    const Task task_;
    Analyses analyses_;
    SharedIncumbent incumbent_;
    const PortfolioBuilder builder_;
    std::atomic<bool> has_result_ = false;
    std::atomic<bool> is_finished_ = false;

    std::mutex mutex_;  ///< for the members below
    std::optional<Cost> best_cost_;
    std::vector<OpId> best_ops_;
    CrossCheck cross_check_;
};

}  // namespace

void run_planner(const Input& input, const Task& task, const SolverConfiguration& configuration,
                 SolveProgress& progress) {
    if (configuration.optimal && configuration.search == SearchKind::Bfs && !task.has_unit_costs()) {
        throw Exception(ErrorKind::Unsupported,
                        "--optimal with --search bfs needs unit costs; --search astar takes any");
    }
    const PhaseScope scope(Phase::Analysis);
    if (configuration.horizon_query) return run_horizon_query(input, task, configuration, progress);
    Planner(input, task, configuration, progress).run();
}

}  // namespace plansat
