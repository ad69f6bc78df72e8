// The goal agenda (Koehler and Hoffmann 2000): goal b precedes goal a if achieving b deletes a.
#pragma once

#include "analysis/landmarks.hpp"

namespace plansat {

class GoalAgenda {
public:
    /// The goals whose predecessors are all achieved in a state.
    struct Frontier {
        std::vector<Literal> achieved;  ///< true in the state
        std::vector<Literal> open;      ///< false in the state
    };

    GoalAgenda(const Task& task, const Landmarks& landmarks);

    Frontier compute_frontier(const State& state) const;

private:
    using GoalId = Id<struct GoalTag>;

    IdVector<GoalId, Literal> goals_;  ///< in topological order
    JaggedArray<GoalId, GoalId> predecessors_;
};

}  // namespace plansat
