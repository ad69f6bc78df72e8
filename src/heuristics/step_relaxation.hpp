// Lower bounds on the number of order-independent steps, from operators that cannot share one.
//
// A mutex group is a resource. Of the operators that require one of its facts, a step holds either one that
// deletes that fact, or any that keep it. So each deleting operator is a class, and so are all keeping
// operators of one fact. A step uses one class of each resource, and LM-cut on classes counts steps.
#pragma once

#include <memory>

#include "analysis/analyses.hpp"
#include "heuristics/landmark_cut.hpp"
#include "task/step_semantics.hpp"

namespace plansat {

struct StepRelaxation {
    /// The same facts. An operator of cost 1 is a class, with its members as conditional effects. Others are
    /// free.
    Task task;
    JaggedArray<OpId, OpId> members;  ///< the original operators of each operator of `task`
    int capacity = 1;                 ///< the number of classes that one step can use
    Cuts cuts;                        ///< disjoint landmarks of the initial state
    int bound = 0;                    ///< on the steps from the initial state

    Cost convert_to_steps(Cost class_count) const {
        return class_count == unreachable ? unreachable : (class_count + capacity - 1) / capacity;
    }
};

struct StepBounds {
    /// h^max with unit costs, or `INT32_MAX` if the goal is unreachable. Holds for every semantics but
    /// `Chained`.
    int depth = 0;
    /// The one with the highest bound, if that exceeds `depth`. Null unless the steps are order-independent.
    std::shared_ptr<const StepRelaxation> relaxation{};

    int get_bound() const { return relaxation ? relaxation->bound : depth; }
};

/// Computed once for each task and semantics. Repeatable.
const StepBounds& get_step_bounds(Analyses& analyses, StepSemantics semantics);

}  // namespace plansat
