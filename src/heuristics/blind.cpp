// The blind heuristic: 0 in a goal state, and otherwise the cost of the cheapest operator.
// Admissible, consistent and safe on every task.
#include <algorithm>

#include "heuristics/heuristics.hpp"

namespace plansat {
namespace {

class BlindHeuristic final : public Heuristic {
public:
    explicit BlindHeuristic(const RelaxedTask& relaxed) : task_(relaxed.task) {
        if (!task_.operators.empty()) min_cost_ = std::ranges::min(task_.operators, {}, &Operator::cost).cost;
    }

    Cost evaluate(const State& state, Work& work) override {
        work += 10;
        return state.holds(task_.goal) ? 0 : saturating_sum(min_cost_, 0);
    }

private:
    const Task& task_;
    Cost min_cost_ = 0;
};

}  // namespace

const HeuristicDefinition blind_heuristic{
    .name = "blind", .is_admissible = true, .make = make_heuristic<BlindHeuristic>};

}  // namespace plansat
