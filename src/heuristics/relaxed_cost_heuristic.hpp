#pragma once

#include "analysis/relaxed_exploration.hpp"
#include "heuristics/heuristics.hpp"

namespace plansat {

/// The relaxed cost of the goal, with the costs of a conjunction combined by `Mode`.
template <Combine Mode>
class RelaxedCostHeuristic final : public Heuristic {
public:
    explicit RelaxedCostHeuristic(const RelaxedTask& relaxed) : relaxed_(relaxed), exploration_(relaxed) {}

    Cost evaluate(const State& state, Work& work) override {
        const Work previous_work = exploration_.get_work();
        const Cost cost = exploration_.explore(state, relaxed_.task.goal, Mode);
        work += exploration_.get_work() - previous_work;
        return relaxed_.unscale_cost(cost);
    }

private:
    const RelaxedTask& relaxed_;
    RelaxedExploration exploration_;
};

}  // namespace plansat
