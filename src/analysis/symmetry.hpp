#pragma once

#include <utility>
#include <vector>

#include "task/task.hpp"
#include "util/work.hpp"

namespace plansat {

/// The facts and operators that a swap of two objects exchanges. It maps the task onto itself: initial state,
/// goal, operators with their costs, axioms and operator groups. Each pair is ascending, and so is each list.
struct Swap {
    std::vector<std::pair<FactId, FactId>> facts;
    std::vector<std::pair<OpId, OpId>> operators;
};

/// Objects that can be permuted freely, independently of other classes.
struct ObjectClass {
    std::vector<WordId> objects;  ///< at least two, ascending
    std::vector<Swap> swaps;      ///< of each object with up to `max_distance` predecessors
};

/// Enough for tasks of some ten thousand operators.
inline constexpr Work default_symmetry_budget = 50 * work_per_millisecond;

/// The objects are the words of names after the first. Names only suggest a swap: each is verified on the
/// ground task. When `budget` is spent, classes are missing or incomplete, but never wrong. A `max_distance`
/// of 1 swaps adjacent objects, which generates every permutation.
std::vector<ObjectClass> find_symmetries(const Task& task, std::size_t max_distance,
                                         Work budget = default_symmetry_budget);

}  // namespace plansat
