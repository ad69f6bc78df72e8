// The interfaces between search algorithms and evaluators. An evaluator that needs data for each state or
// node stores it itself, indexed by the ids that the search passes. Every `work` parameter is incremented by
// the work of the call.
#pragma once

#include <cassert>
#include <concepts>
#include <optional>
#include <span>

#include "analysis/relaxed_task.hpp"
#include "util/arena.hpp"
#include "util/work.hpp"

namespace plansat {

/// Both count up from 0, in the order of creation.
using StateId = Id<struct StateTag>;
using SearchNodeId = Id<struct SearchNodeTag>;

/// The last transition of a path. The initial state has no `parent`.
template <class I>
struct SearchEdge {
    I parent;
    OpId op;
};

/// A function of the state alone, such as a `Heuristic`. Dead ends are `unreachable`.
template <class E, class S>
concept StateEvaluator = requires(E evaluator, const S& state, Work& work) {
    { evaluator.evaluate(state, work) } -> std::same_as<Cost>;
};

/// For `OptimalSearch`: lower bounds on the cost to the goal, which may depend on the path.
template <class E, class S>
concept AdmissibleEvaluator =
    requires(E evaluator, const S& state, SearchNodeId node, SearchEdge<SearchNodeId> edge, OpId op,
             std::span<const OpId> ops, Work& work) {
        // Whether `evaluate` can be skipped for `node`. An evaluator may discard its results to save memory.
        { evaluator.is_evaluated(node) } -> std::same_as<bool>;
        { evaluator.evaluate(node, edge, state, work) } -> std::same_as<Cost>;
        // After `prepare_expansion`, a cheap bound for the successor by each of `ops`.
        evaluator.prepare_expansion(node, ops, work);
        { evaluator.get_successor_bound(op) } -> std::same_as<Cost>;
        { evaluator.get_byte_count() } -> std::same_as<std::size_t>;
    };

/// For `LazySearch`. `start_path` and `extend_path` describe the path to the state of the next `evaluate`,
/// which returns none for a dead end. `parent_state` is null for the initial state.
template <class E, class S>
concept DeferredEvaluator = requires(E evaluator, const S& state, const S* parent_state, StateId id,
                                     typename E::Estimate estimate, Work& work) {
    evaluator.start_path(id);
    evaluator.extend_path(state, state);
    {
        evaluator.evaluate(id, id, state, parent_state, work)
    } -> std::same_as<std::optional<typename E::Estimate>>;
    { estimate.preferred_operators } -> std::convertible_to<std::span<const OpId>>;
    { estimate.is_progress } -> std::convertible_to<bool>;
    { evaluator.get_byte_count() } -> std::same_as<std::size_t>;
};

struct ExpansionEvaluation {
    bool is_evaluated = false;  ///< whether it counts as a heuristic evaluation
    bool is_dead_end = false;
    bool is_progress = false;
};

/// For `EagerSearch`: an open list key for each generated state, and a further evaluation before its
/// expansion. `edges` has the last transition to every state.
template <class E, class S>
concept EagerEvaluator = requires(E evaluator, const S& state, StateId id,
                                  const Arena<StateId, SearchEdge<StateId>>& edges, Work& work) {
    { evaluator.evaluate_initial(state, work) } -> std::same_as<typename E::Key>;
    { evaluator.prepare_expansion(id, edges, state, work) } -> std::same_as<ExpansionEvaluation>;
    { evaluator.evaluate_successor(id, edges, state, state, work) } -> std::same_as<typename E::Key>;
    { evaluator.get_byte_count() } -> std::same_as<std::size_t>;
};

/// An open list key that is compared lexicographically. It only orders a search, so it need not be exact.
using RankKey = std::pair<std::int64_t, std::int64_t>;

/// Packs `first` and `second` into one lexicographic key.
constexpr std::int64_t pack_ranks(std::int64_t first, std::int64_t second) {
    assert(0 <= first && first < (1 << 15) && 0 <= second && second < (std::int64_t{1} << 48));
    return (first << 48) + second;
}

}  // namespace plansat
