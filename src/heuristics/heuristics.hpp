#pragma once

#include <memory>
#include <optional>

#include "analysis/relaxed_task.hpp"
#include "heuristics/registry.hpp"
#include "util/work.hpp"

namespace plansat {

/// An estimate of the cost from a state to the goal. It must be safe: `unreachable` only if there is no plan.
class Heuristic {
public:
    Heuristic() = default;
    Heuristic(const Heuristic&) = delete;
    Heuristic& operator=(const Heuristic&) = delete;
    virtual ~Heuristic() = default;

    /// Adds the work of the evaluation to `work`.
    virtual Cost evaluate(const State& state, Work& work) = 0;
};

/// The `HeuristicDefinition::make` of a class that is constructed from the relaxed task.
template <std::derived_from<Heuristic> T>
std::unique_ptr<Heuristic> make_heuristic(const RelaxedTask& relaxed) {
    return std::make_unique<T>(relaxed);
}

/// The heuristic value of the initial state; none if it proves that there is no plan.
std::optional<Cost> evaluate_initial_state(const Task& task, const HeuristicDefinition* heuristic);

}  // namespace plansat
