// Lookahead plans (Vidal 2004): executes a relaxed plan, and replaces an inapplicable operator by another
// achiever when no pending operator is applicable.
#pragma once

#include "analysis/relaxed_exploration.hpp"
#include "analysis/relaxed_plan_executor.hpp"

namespace plansat {

class Lookahead {
public:
    explicit Lookahead(const RelaxedTask& relaxed);

    /// An operator sequence that is applicable in `state`, from which `exploration` has just computed
    /// `relaxed_plan`. Valid until the next call. Adds its cost to `work`.
    std::span<const OpId> compute_plan(const State& state, std::span<const OpId> relaxed_plan,
                                       const RelaxedExploration& exploration, Work& work);

private:
    bool repair_plan(const RelaxedExploration& exploration);

    const RelaxedTask& relaxed_;
    const Task& task_;
    JaggedArray<AtomId, RelaxedId> achievers_;
    RelaxedPlanExecutor executor_;
    std::vector<OpId> sorted_plan_;
    std::size_t step_count_ = 0;  ///< of the current call, outside `executor_`
};

}  // namespace plansat
