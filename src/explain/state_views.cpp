#include "explain/state_views.hpp"

#include <set>

#include "analysis/relaxed_exploration.hpp"
#include "search/search.hpp"
#include "task/simulator.hpp"
#include "util/context.hpp"

namespace plansat::explanation {
namespace {

/// Above the 6,561 states of Hanoi with eight disks, the course's largest task.
constexpr std::size_t max_counted_states = 10'000;
/// Testing this many operators and axioms takes about a fifth of a second.
constexpr std::size_t max_counting_tests = 30'000'000;
/// LM-cut explores the task once for each cut, which takes seconds beyond this.
constexpr std::size_t max_lmcut_operators = 20'000;

}  // namespace

StateCount count_states(const Task& task) {
    Simulator simulator(task);
    std::set<State> seen{task.initial};
    std::vector<const State*> open{&*seen.begin()};
    StateCount count;
    std::size_t test_count = 0;
    for (std::size_t next = 0; next < open.size(); ++next) {
        count.is_goal_reached = count.is_goal_reached || open[next]->holds(task.goal);
        test_count += task.operators.size();
        for (const OpId op : task.operators.get_ids()) {
            check_limits(10);
            if (!simulator.is_applicable(*open[next], op)) continue;
            State state = *open[next];
            check_limits(static_cast<Work>(state.get_words().size() + task.axioms.size()));
            simulator.apply(state, op);
            test_count += task.axiom_bodies.get_values().size() + task.get_conditional_effects(op).size() +
                          state.get_words().size();
            const auto [position, is_new] = seen.insert(std::move(state));
            if (!is_new) continue;
            if (open.size() == max_counted_states || test_count > max_counting_tests) {
                count.states = open.size();
                return count;
            }
            open.push_back(&*position);
        }
    }
    return {open.size(), true, count.is_goal_reached};
}

RelaxedView build_relaxed_view(const Task& task) {
    RelaxedView view;
    const RelaxedTask relaxed(task);
    RelaxedExploration exploration(relaxed);
    if (exploration.explore(task.initial, task.goal) != unreachable) {
        const std::span<const OpId> plan = exploration.extract_relaxed_plan(task.goal);
        view.plan.emplace(std::from_range, plan);
    }
    for (const Choice<const HeuristicDefinition*>& choice : heuristic_choices) {
        if (choice.value == &lmcut_heuristic && task.operators.size() > max_lmcut_operators) continue;
        view.estimates.push_back(
            {choice.value, choice.value->is_admissible, evaluate_initial_state(task, choice.value)});
    }
    return view;
}

}  // namespace plansat::explanation
