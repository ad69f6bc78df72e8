#pragma once

#include <optional>

#include "explain/truncated_list.hpp"
#include "task/task.hpp"

namespace plansat::explanation {

/// The facts of one state, and the operators that can start there.
struct GraphLayer {
    std::vector<FactId> facts;
    TruncatedList<std::pair<FactId, FactId>> fact_mutexes;
    std::vector<OpId> operators;
    TruncatedList<std::pair<OpId, OpId>> interfering;
    TruncatedList<std::pair<OpId, OpId>> competing;  ///< only those that do not interfere
};

/// The planning graph, layer by layer.
struct GraphView {
    std::vector<GraphLayer> layers;  ///< only the first few, or none, of a large task
    bool levelled_off = false;       ///< all later layers equal the last
    std::optional<int> goal_layer;   ///< the first that holds the goals, pairwise compatible
};

/// Keeps at most `limit` mutexes in each list.
GraphView build_graph_view(const Task& task, std::size_t limit);

}  // namespace plansat::explanation
