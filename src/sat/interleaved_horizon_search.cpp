// Interleaved horizons (Rintanen, "Evaluation strategies for planning as satisfiability", 2004). Refutations
// are expensive, so geometrically spaced horizons share the work, and a longer one need not wait for them.
// All use one solver, so each step is encoded once.

#include <algorithm>
#include <deque>

#include "sat/engines.hpp"
#include "sat/unrolling.hpp"
#include "util/scheduler.hpp"

namespace plansat {
namespace {

/// The ratio of consecutive horizons.
constexpr double horizon_growth = 1.4;
/// A horizon's time slice is its encoding work plus its `work_spent`, divided by this. Slices grow because
/// each switch costs a restart.
constexpr Work slice_divisor = 4;
/// Above this size, the formula grows by at most one byte per `work_per_formula_byte`: larger ones rarely
/// yield a plan soon.
constexpr Work initial_formula_bytes = 800'000'000;
constexpr Work work_per_formula_byte = 20;
/// Bounds the horizons of a tiny formula, for which memory is no bound.
constexpr std::size_t max_step_count = 1'000'000;

class InterleavedHorizonSearch final : public Engine {
public:
    InterleavedHorizonSearch(Analyses& analyses, SatOptions options)
        : analyses_(analyses), options_(std::move(options)) {}

    SearchStatus run(Work slice) override {
        if (!unrolling_ && !initialize_formula()) return SearchStatus::Unsolvable;
        const Work work_limit = get_work() + slice;
        SearchStatus status = SearchStatus::Running;
        while (status == SearchStatus::Running && get_work() < work_limit) {
            if (open_horizons_.empty() && !options_.is_only_engine &&
                std::max(lower_bound_, first_unrefuted_) > max_horizon_)
                return SearchStatus::UnsolvedIncomplete;
            if (open_horizons_.empty()) open_horizons_.push_back({std::max(lower_bound_, first_unrefuted_)});
            status = run_next_horizon();
            add_work(setup_work_ + unrolling_->get_work() - get_work());
        }
        return status;
    }

private:
    struct Horizon {
        int step_count = 0;
        Work work_spent = 0;
        Seconds time{};
    };

    /// Returns false if the task is proven unsolvable.
    bool initialize_formula() {
        lower_bound_ = compute_step_lower_bound(analyses_, options_.encoding, options_.plain);
        if (lower_bound_ == INT32_MAX || analyses_.find_goal_conflict()) return false;
        // Beside other engines, the further analyses would delay those more than they speed up this one.
        const auto make_options =
            options_.is_only_engine ? make_formula_options : make_forward_formula_options;
        FormulaOptions formula_options = make_options(analyses_, options_.encoding, options_.plain);
        formula_options.break_symmetries = false;  // it removes plans, and any plan will do
        unrolling_.emplace(analyses_.get_task(), std::move(formula_options), SolverUse::Find, options_.seed);
        setup_work_ = analyses_.get_mutex_work();
        max_horizon_ = static_cast<int>(std::min<std::size_t>(
            options_.memory_budget / unrolling_->estimate_bytes_per_step(), max_step_count));
        if (lower_bound_ <= max_horizon_) open_horizons_.push_back({lower_bound_});
        return true;
    }

    void open_horizon_after(int step_count) {
        const int next_step_count =
            std::min(std::max(step_count + 1, static_cast<int>(step_count * horizon_growth)), max_horizon_);
        const auto byte_count = static_cast<Work>(unrolling_->estimate_bytes_per_step()) * next_step_count;
        if (next_step_count > step_count &&
            byte_count <= std::max(initial_formula_bytes, get_work() / work_per_formula_byte))
            open_horizons_.push_back({next_step_count});
    }

    /// All horizons have the same weight. The work of encoding a horizon's missing steps counts as spent.
    WorkAccount get_account(const Horizon& horizon) const {
        const Work encoding_work = std::max(0, horizon.step_count - unrolling_->get_step_count()) *
                                   unrolling_->estimate_work_per_step();
        return {.work_spent = horizon.work_spent + encoding_work};
    }

    SearchStatus run_next_horizon() {
        const auto selected =
            select_next_job(open_horizons_, [&](const Horizon& horizon) { return get_account(horizon); });
        const auto index = static_cast<std::size_t>(selected - open_horizons_.begin());
        Horizon& horizon = open_horizons_[index];
        const Stopwatch stopwatch;
        if (unrolling_->get_step_count() < horizon.step_count) {
            unrolling_->add_step();
            horizon.time += stopwatch.get_elapsed();
            return SearchStatus::Running;
        }
        if (index + 1 == open_horizons_.size()) open_horizon_after(horizon.step_count);
        const Work encoding_work = unrolling_->estimate_work_per_step() * (horizon.step_count + 1);
        const Work work_before = unrolling_->get_work();
        const SatResult result = unrolling_->solve_horizon(
            horizon.step_count, (encoding_work + horizon.work_spent) / slice_divisor);
        horizon.work_spent += unrolling_->get_work() - work_before;
        horizon.time += stopwatch.get_elapsed();
        if (result == SatResult::Unknown) return SearchStatus::Running;

        if (options_.on_horizon) {
            const FormulaSize size = unrolling_->get_formula().get_exported_size(horizon.step_count);
            options_.on_horizon({horizon.step_count, result, size.variables, size.clauses, horizon.time});
        }
        if (result == SatResult::Sat) {
            const GroundPlan& plan = unrolling_->get_plan();
            return set_solution(
                plan, get_proven_minimality(analyses_.get_task(), options_.encoding, plan, first_unrefuted_));
        }
        first_unrefuted_ = horizon.step_count + 1;
        open_horizons_.erase(open_horizons_.begin(),
                             open_horizons_.begin() + static_cast<std::ptrdiff_t>(index) + 1);
        return SearchStatus::Running;
    }

    Analyses& analyses_;
    SatOptions options_;
    std::optional<Unrolling> unrolling_;
    std::deque<Horizon> open_horizons_;  ///< in ascending order
    int lower_bound_ = 0;
    int max_horizon_ = 0;  ///< the longest within `options_.memory_budget`
    int first_unrefuted_ = 0;
    Work setup_work_ = 0;
};

}  // namespace

std::unique_ptr<Engine> make_interleaved_horizon_search(Analyses& analyses, SatOptions options) {
    return std::make_unique<InterleavedHorizonSearch>(analyses, std::move(options));
}

}  // namespace plansat
