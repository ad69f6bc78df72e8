// The open lists of `LazySearch` hold evaluated states, and return their outgoing transitions one at a time.
#pragma once

#include <concepts>
#include <optional>
#include <vector>

#include "heuristics/evaluator.hpp"
#include "util/random.hpp"

namespace plansat {

enum class OperatorSet { Applicable, Preferred };

/// What an open list needs to know of the states that it holds.
template <class Source>
concept OperatorSource = requires(Source source, StateId id, OperatorSet set, std::vector<OpId>& ops) {
    { source.list_operators(id, set) } -> std::same_as<std::span<const OpId>>;
    // Moves the operator to try first to the back.
    source.order_operators(ops);
    { source.get_random() } -> std::same_as<RandomNumberGenerator&>;
};

/// `pop_transition` returns none once every transition has been returned, and an invalid `op` if the state
/// that it selected has no operator.
template <class List, class Estimate, class Source>
concept TransitionOpenList =
    OperatorSource<Source> &&
    requires(List list, StateId id, Cost g, const Estimate& estimate, Source& source, Work& work) {
        list.insert_state(id, g, estimate, work);
        { list.pop_transition(source, work) } -> std::same_as<std::optional<SearchEdge<StateId>>>;
        { list.get_byte_count() } -> std::same_as<std::size_t>;
    };

}  // namespace plansat
