// h^FF (Hoffmann and Nebel 2001): the cost of a relaxed plan of the best supporters of h^add.
// Safe on every task. Not admissible.
#include "analysis/relaxed_exploration.hpp"
#include "heuristics/heuristics.hpp"

namespace plansat {
namespace {

class FfHeuristic final : public Heuristic {
public:
    explicit FfHeuristic(const RelaxedTask& relaxed) : task_(relaxed.task), exploration_(relaxed) {}

    Cost evaluate(const State& state, Work& work) override {
        const Work previous_work = exploration_.get_work();
        Cost cost = unreachable;
        if (exploration_.explore(state, task_.goal) != unreachable) {
            cost = 0;
            for (const OpId op : exploration_.extract_relaxed_plan(task_.goal))
                cost = saturating_sum(cost, task_.operators[op].cost);
        }
        work += exploration_.get_work() - previous_work;
        return cost;
    }

private:
    const Task& task_;
    RelaxedExploration exploration_;
};

}  // namespace

const HeuristicDefinition ff_heuristic{
    .name = "ff", .is_admissible = false, .make = make_heuristic<FfHeuristic>};

}  // namespace plansat
