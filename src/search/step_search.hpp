// A* over the steps of the `forall` semantics. Where few operators can share a step, it refutes horizons that
// need a counting argument far faster than a SAT solver.
#pragma once

#include "analysis/analyses.hpp"
#include "search/options.hpp"
#include "task/engine.hpp"

namespace plansat {

/// Its plan has the fewest steps. It gives up in a state with too many steps, or at its memory budget.
class StepSearch : public Engine {
public:
    /// No plan has fewer steps. Valid between slices, also after it has given up.
    virtual int get_lower_bound() const = 0;
};

enum class StepHeuristicKind {
    Informed,  ///< LM-cut on the best `StepRelaxation`, or h^max if there is none
    Blind,
};

/// Null for a task with conditional effects, axioms or operator groups.
std::unique_ptr<StepSearch> make_step_search(Analyses& analyses, StepHeuristicKind kind,
                                             SearchSettings settings);

}  // namespace plansat
