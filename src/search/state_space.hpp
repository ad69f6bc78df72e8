// What the search algorithms require of a state space. They never read a `Task`, so a space may have any
// state type, and may assign operator ids as it discovers the operators.
#pragma once

#include <algorithm>
#include <concepts>
#include <vector>

#include "heuristics/evaluator.hpp"

namespace plansat {

struct StateInsertion {
    StateId id;
    bool is_new = false;
};

/// `load_state` makes a stored state the current one, to which the two `generate_` functions refer. A
/// returned reference or span is valid until the next call of the same function.
template <class Space>
concept StateSpace = std::move_constructible<Space> &&
                     requires(Space space, typename Space::StateType state, StateId id, OpId op) {
                         { space.get_initial_state() } -> std::same_as<const typename Space::StateType&>;
                         { space.is_goal(state) } -> std::same_as<bool>;
                         { space.get_cost(op) } -> std::same_as<Cost>;
                         { space.insert_state(state) } -> std::same_as<StateInsertion>;
                         { space.load_state(id) } -> std::same_as<const typename Space::StateType&>;
                         { space.generate_applicable_operators() } -> std::same_as<std::span<const OpId>>;
                         { space.generate_successor(op) } -> std::same_as<const typename Space::StateType&>;
                         space.apply_operator(state, op);
                         space.clear();
                         { space.get_byte_count() } -> std::same_as<std::size_t>;
                         // The work since the last call.
                         { space.take_work() } -> std::same_as<Work>;
                     };

/// The operators on the path to `last`. A `Node` has the members of a `SearchEdge`.
template <class I, class Node>
std::vector<OpId> trace_path(I last, const Arena<I, Node>& nodes) {
    std::vector<OpId> ops;
    for (I id = last; nodes[id].parent.is_valid(); id = nodes[id].parent) ops.push_back(nodes[id].op);
    std::ranges::reverse(ops);
    return ops;
}

}  // namespace plansat
