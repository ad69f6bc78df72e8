#pragma once

#include <functional>
#include <memory>

#include "task/engine.hpp"

namespace plansat {

/// Makes the engine for the subtask of a window, which has a plan of `length` operators.
using WindowEngineFactory = std::function<std::unique_ptr<Engine>(const Task& subtask, std::size_t length)>;

/// A* with h^FF. With LM-cut it would be exact, but solve far fewer windows.
std::unique_ptr<Engine> make_window_astar(const Task& subtask, std::size_t length);

/// Solves windows of the cheapest plan that it has received again. It can be run again after `Solved`, and
/// each further plan is cheaper. It proves nothing, and returns `UnsolvedIncomplete` only if it has no plan.
std::unique_ptr<Engine> make_neighborhood_search(const Task& task, std::uint32_t seed = 0,
                                                 WindowEngineFactory make_engine = make_window_astar);

}  // namespace plansat
