// Lower bounds on the horizon, and the minimality that refuted horizons prove.

#include <algorithm>

#include "heuristics/step_relaxation.hpp"
#include "sat/engines.hpp"

namespace plansat {

int compute_step_lower_bound(Analyses& analyses, const EncodingDefinition* encoding, bool plain) {
    const Task& task = analyses.get_task();
    if (task.initial.holds(task.goal)) return 0;
    if (encoding->semantics == StepSemantics::Chained) return 1;
    // Without derived clauses, the solver is left to do the counting.
    const bool counts_steps =
        encoding->semantics == StepSemantics::Sequential || (!plain && !encoding->is_textbook);
    const StepBounds& bounds =
        get_step_bounds(analyses, counts_steps ? encoding->semantics : StepSemantics::Exists);
    return std::max(1, bounds.get_bound());
}

Proven get_proven_minimality(const Task& task, const EncodingDefinition* encoding, const GroundPlan& plan,
                             int min_step_count) {
    std::vector<int> steps = plan.steps;
    const bool has_min_steps = std::unique(steps.begin(), steps.end()) - steps.begin() <= min_step_count;
    const bool has_min_length = has_min_steps && encoding->semantics == StepSemantics::Sequential;
    return {
        .steps = has_min_steps, .length = has_min_length, .cost = has_min_length && task.has_unit_costs()};
}

}  // namespace plansat
