// Causal fact landmarks by label propagation (Zhu and Givan 2003; Keyder, Richter and Helmert 2010), with
// greedy-necessary and reasonable orderings (Hoffmann, Porteous and Sebastia 2004).
#pragma once

#include "analysis/relaxed_task.hpp"
#include "util/work.hpp"

namespace plansat {

using LandmarkId = Id<struct LandmarkTag>;

/// Literals that hold at some point of every plan. Each ordering lists, for a landmark, those before it.
struct Landmarks {
    /// Those of the initial state first, then by relaxed cost.
    IdVector<LandmarkId, Literal> literals;
    IdVector<LandmarkId, std::uint8_t> is_goal;
    /// Predecessors that hold at some time before the landmark first holds.
    JaggedArray<LandmarkId, LandmarkId> natural;
    /// Predecessors that hold in the state before the landmark first holds.
    JaggedArray<LandmarkId, LandmarkId> necessary;
    /// Predecessors whose achievement deletes the landmark, which is needed afterwards. These orderings are
    /// heuristic, and may form cycles.
    JaggedArray<LandmarkId, LandmarkId> reasonable;
    Work work = 0;  ///< spent on finding them
};

/// The landmarks between `state` and `goal`; none if the goal is relaxed unreachable. Each pass is limited by
/// `budget` and by a multiple of the task's size. If the labels exceed that, the result has only the goals
/// and their necessary predecessors; if the reasonable orderings do, it has none of those.
Landmarks find_landmarks(const RelaxedTask& relaxed, const State& state, std::span<const Literal> goal,
                         Work budget);

}  // namespace plansat
