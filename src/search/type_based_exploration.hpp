// Adds type-based exploration (Xie, Müller, Holte and Imai 2014) to another open list.
#pragma once

#include "search/open_list.hpp"
#include "search/transition_open_list.hpp"
#include "search/type_based_open_list.hpp"

namespace plansat {

/// A `TransitionOpenList` that periodically returns a random transition of a random state. `get_type(g,
/// estimate)` returns a `CostKey`. It is complete if `Inner` is.
template <class Inner, class GetType>
class TypeBasedExploration {
public:
    TypeBasedExploration(Inner inner, GetType get_type) : inner_(std::move(inner)), get_type_(get_type) {}

    void insert_state(StateId id, Cost g, const auto& estimate, Work& work) {
        inner_.insert_state(id, g, estimate, work);
        states_.insert(get_type_(g, estimate), id);
    }

    std::optional<SearchEdge<StateId>> pop_transition(OperatorSource auto& source, Work& work) {
        if (++pop_count_ % exploration_period != 0 || states_.empty())
            return inner_.pop_transition(source, work);
        const StateId id = states_.draw_entry(source.get_random());
        const std::span<const OpId> ops = source.list_operators(id, OperatorSet::Applicable);
        return SearchEdge<StateId>{.parent = id,
                                   .op = ops.empty() ? OpId() : source.get_random().draw_element(ops)};
    }

    std::size_t get_byte_count() const { return inner_.get_byte_count(); }

private:
    /// The share of a fifth queue beside LAMA's four.
    static constexpr std::int64_t exploration_period = 5;

    Inner inner_;
    [[no_unique_address]] GetType get_type_;
    TypeBasedOpenList<CostKey, StateId> states_;
    std::int64_t pop_count_ = 0;
};

}  // namespace plansat
