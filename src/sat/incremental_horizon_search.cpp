// Incremental horizons in one solver: adds a step, assumes the goal, and keeps the learned clauses. Engines
// on several threads take neighboring horizons from one queue. Searches over steps may raise the queue's
// lower bound.

#include "analysis/dead_ends.hpp"
#include "sat/engines.hpp"
#include "sat/step_confirmation.hpp"
#include "sat/unrolling.hpp"
#include "search/step_search.hpp"
#include "util/scheduler.hpp"

namespace plansat {
namespace {

/// The weight of a search falls with the square of its distance from the best bound, down to this fraction.
constexpr double min_search_fraction = 0.1;

/// The weight of a search also grows with the work so far, from this fraction to its full value at
/// `full_weight_work`.
constexpr double initial_search_fraction = 0.3;
constexpr Work full_weight_work = 1'000 * work_per_millisecond;
/// The analyses of the goal start after this many times the work of the formula's set-up and
/// `min_setup_work`.
constexpr double goal_analysis_delay = 8;
constexpr Work min_setup_work = 4 * work_per_millisecond;

/// The solver, or one search.
struct Job {
    std::unique_ptr<StepSearch> search{};
    WorkAccount account{};  ///< its work divided by the weight that it had at the time
    Seconds time{};         ///< of the solver: on its current horizon
};

class IncrementalHorizonSearch final : public Engine {
public:
    IncrementalHorizonSearch(Analyses& analyses, std::shared_ptr<HorizonQueue> queue, SatOptions options)
        : analyses_(analyses), queue_(std::move(queue)), options_(std::move(options)) {}

    SearchStatus run(Work slice) override {
        if (!unrolling_ && !create_solver()) return SearchStatus::Unsolvable;
        for (const Work work_limit = get_work() + slice; queue_->get_status() == SearchStatus::Running;) {
            if (get_work() >= work_limit) return SearchStatus::Running;
            if (goal_analysis_work_ && get_work() >= *goal_analysis_work_) {
                apply_goal_analyses();
                continue;
            }
            const auto job = select_next_job(jobs_, &Job::account);
            if (!job->search) {
                if (!run_solver(*job, work_limit - get_work())) return SearchStatus::UnsolvedIncomplete;
                continue;
            }
            const SearchStatus status = run_search(*job, work_limit - get_work());
            // A bounded range reports its horizons as the solver alone would.
            if (status == SearchStatus::Unsolvable && !queue_->is_bounded()) return status;
            if (status != SearchStatus::Running) jobs_.erase(job);
        }
        if (queue_->get_status() != SearchStatus::Solved) return queue_->get_status();
        const GroundPlan plan = queue_->get_plan();
        return set_solution(plan, get_proven_minimality(analyses_.get_task(), options_.encoding, plan,
                                                        queue_->get_lower_bound()));
    }

private:
    /// Returns false if the task is proven unsolvable.
    bool create_solver() {
        if (analyses_.find_goal_conflict()) return false;
        const int lower_bound = compute_step_lower_bound(analyses_, options_.encoding, /*plain=*/true);
        if (lower_bound == INT32_MAX) return false;
        create_unrolling(make_forward_formula_options(analyses_, options_.encoding, options_.plain));
        queue_->raise_lower_bound(lower_bound, make_bound_report_);
        jobs_.emplace_back();
        if (!options_.plain && !options_.encoding->is_textbook) {
            goal_analysis_work_ =
                static_cast<Work>(static_cast<double>(get_work() + min_setup_work) * goal_analysis_delay /
                                  std::max(1.0, options_.step_search_weight));
        }
        return true;
    }

    void create_unrolling(FormulaOptions formula_options) {
        unrolling_.emplace(analyses_.get_task(), std::move(formula_options), SolverUse::Refute,
                           options_.seed);
        add_work(unrolling_->get_work());
    }

    /// Raises the lower bound, starts the searches, and starts the solver again if the formula gains clauses.
    void apply_goal_analyses() {
        goal_analysis_work_.reset();
        FormulaOptions formula_options = make_formula_options(analyses_, options_.encoding, options_.plain);
        const int lower_bound = compute_step_lower_bound(analyses_, options_.encoding, options_.plain);
        // A counter that is far below the horizon only distracts the solver.
        if (lower_bound < queue_->get_lower_bound() / 2) formula_options.step_relaxation.reset();
        if (formula_options.step_relaxation ||
            (formula_options.dead_ends && formula_options.dead_ends->has_dead_pairs()))
            create_unrolling(std::move(formula_options));
        queue_->raise_lower_bound(lower_bound, make_bound_report_);
        if (options_.step_search_weight == 0 || options_.encoding != &forall_encoding) return;
        for (const StepHeuristicKind kind : {StepHeuristicKind::Informed, StepHeuristicKind::Blind}) {
            if (auto search =
                    make_step_search(analyses_, kind, {.memory_budget = options_.memory_budget / 4}))
                jobs_.push_back({std::move(search), jobs_.front().account});
        }
    }

    /// Returns false if the formula would exceed the memory budget, and another engine can decide it.
    bool run_solver(Job& job, Work limit) {
        if (!horizon_ || !queue_->is_open(*horizon_)) {
            const auto max_horizon = static_cast<int>(std::min<std::size_t>(
                options_.memory_budget / unrolling_->estimate_bytes_per_step(), INT32_MAX));
            horizon_ = queue_->claim_horizon(max_horizon);
            if (*horizon_ > max_horizon && options_.queue && !options_.is_only_engine) return false;
            job.time = {};
        }
        unrolling_->get_formula().check_horizon(*horizon_);
        const Stopwatch stopwatch;
        const Work work_before = unrolling_->get_work();
        SatResult result = SatResult::Unknown;
        if (unrolling_->get_step_count() < *horizon_) {
            unrolling_->add_step();
        } else {
            result = unrolling_->solve_horizon(*horizon_, limit);
        }
        job.time += stopwatch.get_elapsed();
        charge_work(job, unrolling_->get_work() - work_before, 1);
        if (result != SatResult::Unknown)
            queue_->add_result(make_report(*horizon_, result, job.time), unrolling_->get_plan(),
                               make_bound_report_);
        return true;
    }

    SearchStatus run_search(Job& job, Work limit) {
        StepSearch& search = *job.search;
        const Stopwatch stopwatch;
        const Work work_before = search.get_work();
        const SearchStatus status = search.run(limit);
        job.time += stopwatch.get_elapsed();
        const int lower_bound =
            status == SearchStatus::Unsolvable && queue_->is_bounded() ? INT32_MAX : search.get_lower_bound();
        queue_->raise_lower_bound(lower_bound, make_bound_report_);
        const double distance = 1.0 + queue_->get_lower_bound() - lower_bound;
        const double ramp =
            std::clamp(static_cast<double>(get_work()) / full_weight_work, initial_search_fraction, 1.0);
        charge_work(
            job, search.get_work() - work_before,
            options_.step_search_weight * ramp * std::max(min_search_fraction, 1 / (distance * distance)));
        if (status != SearchStatus::Solved) return status;
        if (const std::optional<int> horizon = queue_->find_horizon(lower_bound)) {
            queue_->add_result(make_report(*horizon, SatResult::Sat, job.time),
                               confirm_steps(analyses_.get_task(), search.get_plan(), lower_bound),
                               make_bound_report_);
        }
        return status;
    }

    void charge_work(Job& job, Work work, double weight) {
        job.account.work_spent += static_cast<Work>(static_cast<double>(work) / weight);
        add_work(work);
    }

    /// Without `time`, the horizon is below a lower bound.
    HorizonReport make_report(int horizon, SatResult result, std::optional<Seconds> time) {
        const FormulaSize size = unrolling_->get_formula().get_exported_size(horizon);
        return {horizon, result, size.variables, size.clauses, time.value_or(Seconds()), !time};
    }

    Analyses& analyses_;
    std::shared_ptr<HorizonQueue> queue_;
    SatOptions options_;
    const HorizonQueue::ReportFactory make_bound_report_ = [this](int horizon) {
        return make_report(horizon, SatResult::Unsat, std::nullopt);
    };
    std::optional<Unrolling> unrolling_;
    std::optional<int> horizon_;              ///< the one that the solver works on
    std::vector<Job> jobs_;                   ///< the solver first
    std::optional<Work> goal_analysis_work_;  ///< at which `apply_goal_analyses` is due
};

}  // namespace

std::unique_ptr<Engine> make_incremental_horizon_search(Analyses& analyses, HorizonRange range,
                                                        SatOptions options) {
    auto queue = options.queue ? options.queue : std::make_shared<HorizonQueue>(range, options.on_horizon);
    return std::make_unique<IncrementalHorizonSearch>(analyses, std::move(queue), std::move(options));
}

}  // namespace plansat
