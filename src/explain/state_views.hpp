// The views of forward search: the reachable states, and the delete relaxation.
#pragma once

#include <optional>

#include "search/options.hpp"
#include "task/task.hpp"

namespace plansat::explanation {

struct StateCount {
    std::size_t states = 0;
    bool complete = false;  ///< false if the count is only a lower bound
    bool is_goal_reached = false;
};

StateCount count_states(const Task& task);

struct Estimate {
    const HeuristicDefinition* heuristic = &ff_heuristic;
    bool admissible = false;
    std::optional<Cost> value;  ///< none for infinity
};

struct RelaxedView {
    std::optional<std::vector<OpId>> plan;  ///< empty if the goal is unreachable in the relaxation
    std::vector<Estimate> estimates;        ///< of the initial state
};

RelaxedView build_relaxed_view(const Task& task);

}  // namespace plansat::explanation
