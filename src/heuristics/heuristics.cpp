#include "heuristics/heuristics.hpp"

namespace plansat {

std::optional<Cost> evaluate_initial_state(const Task& task, const HeuristicDefinition* heuristic) {
    const RelaxedTask relaxed(task);
    Work work = 0;
    const Cost cost = heuristic->make(relaxed)->evaluate(task.initial, work);
    return cost == unreachable ? std::nullopt : std::optional(cost);
}

}  // namespace plansat
