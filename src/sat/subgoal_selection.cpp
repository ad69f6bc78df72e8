#include "sat/subgoal_selection.hpp"

#include <algorithm>
#include <cassert>
#include <ranges>
#include <tuple>

namespace plansat {
namespace {

/// On a large task the relaxed plans cost more than the formula, so a batch has several goals.
constexpr std::size_t conditions_per_extra_goal = 40'000;
/// Every attempt scans all goals, so a fixed batch size is quadratic in their number. From this many goals
/// on, the batch size doubles while that scan costs more than the formula.
constexpr std::size_t min_goals_for_doubling = 1'000;

/// The percentage of random subgoals that are an open goal.
constexpr std::size_t open_goal_percent = 20;
/// The percentage of the others that are a fact of relaxed cost up to `max_nearby_cost`.
constexpr std::size_t nearby_fact_percent = 30;
constexpr std::size_t max_nearby_cost = 4;

}  // namespace

GreedySubgoalSelector::GreedySubgoalSelector(const RelaxedTask& relaxed)
    : task_(relaxed.task),
      simulator_(task_),
      dead_end_counts_(task_.get_literal_count()),
      max_regular_batch_size_(1 + relaxed.conditions.get_values().size() / conditions_per_extra_goal) {}

std::vector<Literal> GreedySubgoalSelector::select_subgoal(const State& state, GoalAgenda::Frontier frontier,
                                                           RelaxedExploration& exploration) {
    assert(!frontier.open.empty());
    const auto batch_end =
        frontier.open.begin() + static_cast<std::ptrdiff_t>(std::min(batch_size_, frontier.open.size()));
    std::ranges::partial_sort(frontier.open, batch_end, {}, [&](Literal goal) {
        return std::tuple(-dead_end_counts_[goal], exploration.get_cost(goal), goal);
    });
    // Goals that interfere make the plan of a large batch longer, so a doubled batch must have a relaxed plan
    // that is executable unchanged.
    const std::span<const Literal> batch(frontier.open.begin(), batch_end);
    if (batch_size_ > max_regular_batch_size_ &&
        !simulator_.achieves(state, exploration.extract_relaxed_plan(batch), batch))
        batch_size_ = max_regular_batch_size_;
    frontier.achieved.append_range(batch | std::views::take(batch_size_));
    return std::move(frontier.achieved);
}

void GreedySubgoalSelector::record_success(Work subset_work) {
    const std::size_t goal_count = task_.goal.size();
    std::size_t adapted_size = 0;
    if (goal_count >= min_goals_for_doubling) {
        const bool scan_dominates = subset_work < 2 * work_per_scanned_goal * static_cast<Work>(goal_count);
        adapted_size = scan_dominates ? std::min(2 * batch_size_, goal_count) : batch_size_ - batch_size_ / 4;
    }
    batch_size_ = std::max(std::min(batch_size_ + 1, max_regular_batch_size_), adapted_size);
}

void GreedySubgoalSelector::record_dead_end(const RelaxedExploration& exploration) {
    for (const Literal goal : task_.goal)
        dead_end_counts_[goal] += exploration.get_cost(goal) == unreachable ? 1 : 0;
}

std::vector<Literal> RandomSubgoalSelector::select_open_goal(GoalAgenda::Frontier frontier) {
    frontier.achieved.push_back(random_.draw_element(frontier.open));
    return std::move(frontier.achieved);
}

std::vector<Literal> RandomSubgoalSelector::select_subgoal(const SubgoalNode& node,
                                                           GoalAgenda::Frontier frontier,
                                                           RelaxedExploration& exploration) {
    if (draw_event(open_goal_percent)) return select_open_goal(std::move(frontier));
    std::vector<Literal> candidates = std::move(frontier.open);
    if (draw_event(nearby_fact_percent)) {
        if (std::vector<Literal> facts = list_nearby_facts(exploration); !facts.empty())
            candidates = std::move(facts);
    } else {
        for (const OpId op : exploration.extract_relaxed_plan(task_.goal)) {
            for (const Literal precondition : task_.preconditions[op]) {
                if (!node.state.holds(precondition)) candidates.push_back(precondition);
            }
        }
    }
    const Literal target = draw_candidate(node, candidates);
    if (draw_event(50)) return {target};
    std::erase(frontier.achieved, ~target);
    frontier.achieved.push_back(target);
    return std::move(frontier.achieved);
}

std::vector<Literal> RandomSubgoalSelector::list_nearby_facts(const RelaxedExploration& exploration) {
    const Cost max_cost = 1 + static_cast<Cost>(random_.draw_index(max_nearby_cost));
    std::vector<Literal> facts;
    for (const FactId fact : task_.facts.get_ids()) {
        const Cost cost = exploration.get_cost(make_positive(fact));
        if (cost > 0 && cost <= max_cost) facts.push_back(make_positive(fact));
    }
    work_ += 2 * static_cast<Work>(task_.facts.size());
    return facts;
}

/// With probability 1/2, only among the candidates that are novel for the node's `remaining_goal_count`.
Literal RandomSubgoalSelector::draw_candidate(const SubgoalNode& node,
                                              const std::vector<Literal>& candidates) {
    std::vector<Literal> novel_candidates = candidates;
    std::erase_if(novel_candidates, [&](Literal literal) {
        return tree_.has_seen_fact(node.remaining_goal_count, literal.get_fact());
    });
    return random_.draw_element(!novel_candidates.empty() && draw_event(50) ? novel_candidates : candidates);
}

}  // namespace plansat
