#include "heuristics/lama_evaluator.hpp"

#include <algorithm>

namespace plansat {
namespace {

/// A randomized cost is the cost times a factor from this value up to twice this value: enough to break ties
/// and little more.
constexpr std::size_t min_random_factor = 4;

}  // namespace

LamaEvaluator::LamaEvaluator(const RelaxedTask& relaxed, const LandmarkCounter& landmarks, CostType costs,
                             RandomNumberGenerator* random)
    : relaxed_(relaxed),
      landmarks_(landmarks),
      costs_(costs),
      cost_offset_(costs == CostType::Task && !relaxed.task.has_unit_costs() ? 1 : 0),
      exploration_(relaxed),
      statuses_(landmarks.get_status_word_count()),
      path_status_(landmarks.get_status_word_count()) {
    exploration_.set_costs([&](OpId op) {
        const std::size_t factor =
            random != nullptr ? min_random_factor + random->draw_index(min_random_factor) : 1;
        return get_operator_cost(op) * static_cast<Cost>(factor);
    });
    landmarks.initialize_status(relaxed.task.initial, path_status_);
}

std::optional<LamaEstimate> LamaEvaluator::evaluate(StateId id, StateId parent, const State& state,
                                                    const State* /*parent_state*/, Work& work) {
    const Task& task = relaxed_.task;
    statuses_.grow_to(id);
    std::ranges::copy(path_status_, statuses_.get_row(id).begin());

    Estimate estimate{.exploration = &exploration_};
    const Work previous_work = exploration_.get_work();
    const bool is_dead_end = exploration_.explore(state, task.goal) == unreachable;
    if (!is_dead_end) estimate.relaxed_plan = exploration_.extract_relaxed_plan(task.goal);
    work += exploration_.get_work() - previous_work;
    if (is_dead_end) return std::nullopt;

    preferred_operators_.clear();
    for (const OpId op : exploration_.get_preferred_operators()) {
        if (state.holds(task.preconditions[op])) preferred_operators_.push_back(op);
    }
    estimate.preferred_operators = preferred_operators_;

    Cost plan_cost = 0;
    for (const OpId op : estimate.relaxed_plan) plan_cost += get_operator_cost(op);
    estimate.ff = static_cast<RelaxedCost>(std::min(plan_cost, RelaxedExploration::max_cost));
    if (!parent.is_valid()) {
        mean_operator_cost_ = std::max<RelaxedCost>(1, estimate.ff / (std::ssize(estimate.relaxed_plan) + 1));
    }
    estimate.landmark_count = landmarks_.count_future_landmarks(state, statuses_.get_row(id), work);
    estimate.landmark_cost = static_cast<RelaxedCost>(
        std::min(Cost{estimate.landmark_count} * mean_operator_cost_, RelaxedExploration::max_cost));

    estimate.is_progress = estimate.ff < min_ff_ || estimate.landmark_count < min_landmark_count_;
    min_ff_ = std::min(min_ff_, estimate.ff);
    min_landmark_count_ = std::min(min_landmark_count_, estimate.landmark_count);
    return estimate;
}

}  // namespace plansat
