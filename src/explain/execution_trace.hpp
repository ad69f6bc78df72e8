// The execution of a plan: its states, its causal links, and its first failure.
#pragma once

#include <optional>

#include "task/plan.hpp"

namespace plansat::explanation {

/// A causal link (McAllester and Rosenblitt 1991): an action is the last producer of a literal that is
/// required later.
struct CausalLink {
    Literal produced;
    std::optional<std::size_t> action;  ///< the index of the consumer; empty for the goal
    Literal required;                   ///< `produced`, or a derived literal that depends on it
    bool operator==(const CausalLink&) const = default;
};

struct ExecutionFailure {
    int step = 0;                       ///< the horizon, if only the goal fails
    std::optional<std::size_t> action;  ///< the index of the first inapplicable action
    std::vector<Literal> missing;       ///< of its precondition, or of the goal
};

struct ExecutionTrace {
    GroundPlan plan{};
    std::vector<State> states{};  ///< before each step and after the last, or up to the failed step
    std::optional<ExecutionFailure> failure{};
    std::vector<std::vector<CausalLink>> causal_links{};  ///< by producer; only for a valid plan
};

/// Executes `plan`, and leaves `causal_links` empty. With `any_order`, also executes each step in reverse,
/// and returns that trace if only it fails.
ExecutionTrace build_trace(const Task& task, GroundPlan plan, int horizon, bool any_order);

std::vector<std::vector<CausalLink>> find_causal_links(const Task& task, const GroundPlan& plan);

/// The literals of non-auxiliary facts that hold in `after` but not in `before`.
std::vector<Literal> compute_changes(const Task& task, const State& before, const State& after);

}  // namespace plansat::explanation
