// The goal count heuristic (Fikes and Nilsson 1971): the number of unsatisfied goal literals.
// Safe on every task. Not admissible.
#include <algorithm>

#include "heuristics/heuristics.hpp"

namespace plansat {
namespace {

class GoalCountHeuristic final : public Heuristic {
public:
    explicit GoalCountHeuristic(const RelaxedTask& relaxed) : task_(relaxed.task) {}

    Cost evaluate(const State& state, Work& work) override {
        work += static_cast<Work>(task_.goal.size());
        const Cost unsatisfied_count =
            std::ranges::count_if(task_.goal, [&](Literal literal) { return !state.holds(literal); });
        return std::min(unsatisfied_count, max_plan_cost / unit_cost_) * unit_cost_;
    }

private:
    const Task& task_;
    Cost unit_cost_ = get_unit_cost(task_.cost_decimals);
};

}  // namespace

const HeuristicDefinition goalcount_heuristic{
    .name = "goalcount", .is_admissible = false, .make = make_heuristic<GoalCountHeuristic>};

}  // namespace plansat
