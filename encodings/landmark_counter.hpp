// Derived clauses that count. Each of the disjoint landmarks of a `StepRelaxation` needs a class of operators
// of its own, and a step uses at most `capacity` classes. Without a counter, that is a pigeonhole problem for
// the solver.
#pragma once

#include "encodings/step.hpp"
#include "heuristics/step_relaxation.hpp"

namespace plansat {

/// A variable "pending" for each landmark that the plan must still use, and a unary count of those.
class LandmarkCountClauses {
public:
    /// Allocates the variables of a state, and adds their clauses.
    LandmarkCountClauses(const Task& task, const StepRelaxation& relaxation, StateVariables current,
                         VariableAllocator& allocator, ClauseSink& sink);

    /// A landmark stays pending unless one of its operators runs, and the count falls by at most the
    /// capacity. `next_offset` leads from a variable of the current state to that of the next.
    void add_step(ActionVariables actions, std::int32_t next_offset, ClauseSink& sink) const;
    /// These hold in the initial state.
    std::span<const Lit> get_pending() const { return pending_; }
    /// These are false in a goal state.
    std::span<const Lit> get_counts() const { return counts_; }

private:
    int capacity_;
    std::vector<std::vector<OpId>> landmarks_;
    std::vector<Lit> pending_;
    std::vector<Lit> counts_;  ///< element k is implied if more than k landmarks are pending
};

}  // namespace plansat
