#include "search/step_search.hpp"

#include <ranges>

#include "analysis/relaxed_exploration.hpp"
#include "heuristics/path_independent_evaluator.hpp"
#include "heuristics/step_relaxation.hpp"
#include "search/optimal_search.hpp"
#include "search/orbits.hpp"
#include "search/step_state_space.hpp"

namespace plansat {
namespace {

/// Admissible for the number of steps, in a state that is no goal.
class StepHeuristic {
public:
    StepHeuristic(const SearchModel& model, const StepBounds& bounds, StepHeuristicKind kind)
        : task_(model.task) {
        if (kind == StepHeuristicKind::Blind) return;
        if (!bounds.relaxation) {
            exploration_.emplace(model.relaxed).set_costs([](OpId) { return 1; });
            return;
        }
        relaxation_ = bounds.relaxation;
        lmcut_.emplace(relaxed_.emplace(relaxation_->task));
    }

    Cost evaluate(const State& state, Work& work) {
        if (!lmcut_ && !exploration_) return 1;
        work -= get_work();
        const Cost steps = lmcut_ ? relaxation_->convert_to_steps(lmcut_->evaluate(state))
                                  : exploration_->explore(state, task_.goal, Combine::Max);
        work += get_work();
        return steps;
    }

private:
    Work get_work() const { return lmcut_ ? lmcut_->get_work() : exploration_->get_work(); }

    const Task& task_;
    std::shared_ptr<const StepRelaxation> relaxation_;
    std::optional<RelaxedTask> relaxed_;
    std::optional<LmCut> lmcut_;
    std::optional<RelaxedExploration> exploration_;
};

class ComposedStepSearch final : public StepSearch {
public:
    ComposedStepSearch(Analyses& analyses, StepHeuristicKind kind, SearchSettings settings)
        : analyses_(analyses), kind_(kind), settings_(settings) {}

    SearchStatus run(Work slice) override {
        if (!search_) create_search();
        const Work previous_work = search_->get_work();
        SearchStatus status = SearchStatus::Running;
        try {
            status = search_->run(slice);
        } catch (const TooManySteps&) {
            status = SearchStatus::UnsolvedIncomplete;
        }
        add_work(search_->get_work() - previous_work);
        if (status == SearchStatus::Solved)
            return set_solution(expand_steps(search_->get_plan().ops), {.steps = true});
        if (status == SearchStatus::Running && search_->get_byte_count() > settings_.memory_budget)
            return SearchStatus::UnsolvedIncomplete;
        return status;
    }

    int get_lower_bound() const override {
        return search_ ? static_cast<int>(std::min<Cost>(search_->get_lower_bound(), INT32_MAX)) : 0;
    }

private:
    using Evaluator = PathIndependentEvaluator<StepHeuristic>;
    using Pruning = CombinedPruning<DeadEndPruning, Orbits>;

    void create_search() {
        const auto model = get_shared_model(analyses_, analyses_.get_dead_ends());
        add_work(2 * model->get_setup_work());
        search_.emplace(StepStateSpace(model, steps_),
                        Evaluator(std::make_unique<StepHeuristic>(
                            *model, get_step_bounds(analyses_, StepSemantics::Forall), kind_)),
                        Pruning(DeadEndPruning(model->dead_ends), Orbits(model->task)),
                        OptimalSearchReporting());
    }

    GroundPlan expand_steps(std::span<const OpId> steps) const {
        GroundPlan plan;
        for (const auto [time, step] : std::views::enumerate(steps)) {
            plan.ops.append_range(steps_[step]);
            plan.steps.resize(plan.ops.size(), static_cast<int>(time));
        }
        return plan;
    }

    Analyses& analyses_;
    StepHeuristicKind kind_;
    SearchSettings settings_;
    StepStateSpace::StepTable steps_;
    std::optional<OptimalSearch<StepStateSpace, Evaluator, Pruning>> search_;
};

}  // namespace

std::unique_ptr<StepSearch> make_step_search(Analyses& analyses, StepHeuristicKind kind,
                                             SearchSettings settings) {
    const Task& task = analyses.get_task();
    if (!task.conditional_effects.empty() || !task.axioms.empty() || !task.operator_groups.empty())
        return nullptr;
    return std::make_unique<ComposedStepSearch>(analyses, kind, settings);
}

}  // namespace plansat
