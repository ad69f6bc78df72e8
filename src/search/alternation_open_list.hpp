// Alternation between queues (Röger and Helmert 2010), with boosted queues of preferred operators (Richter
// and Helmert 2009). It is complete if one queue has `OperatorSet::Applicable`.
#pragma once

#include <array>
#include <ranges>
#include <tuple>

#include "search/open_list.hpp"
#include "search/transition_open_list.hpp"

namespace plansat {

/// `get_key(g, estimate)` returns a `RankKey`.
template <class GetKey>
struct QueueDefinition {
    GetKey get_key;
    OperatorSet operators = OperatorSet::Applicable;
};

/// A `TransitionOpenList`.
template <class... GetKeys>
class AlternationOpenList {
public:
    explicit AlternationOpenList(QueueDefinition<GetKeys>... definitions)
        : key_functions_(definitions.get_key...), queues_{Queue{.operators = definitions.operators}...} {}

    void insert_state(StateId id, Cost g, const auto& estimate, Work& work) {
        const auto keys =
            std::apply([&](const auto&... get_key) { return std::array{RankKey(get_key(g, estimate))...}; },
                       key_functions_);
        for (std::size_t i = 0; i < queues_.size(); ++i) {
            Queue& queue = queues_[i];
            if (queue.operators == OperatorSet::Preferred) {
                if (estimate.is_progress) queue.pop_count -= progress_boost;
                if (estimate.preferred_operators.empty()) continue;
            }
            queue.entries.push(keys[i], {.state = id});
        }
        ++state_count_;
        work += static_cast<Work>(60 * queues_.size());
    }

    std::optional<SearchEdge<StateId>> pop_transition(OperatorSource auto& source, Work& work) {
        Queue* selected = nullptr;
        for (Queue& queue : queues_) {
            if (!queue.entries.empty() && (selected == nullptr || queue.pop_count < selected->pop_count))
                selected = &queue;
        }
        if (selected == nullptr) return std::nullopt;
        ++selected->pop_count;

        Entry& entry = selected->entries.top();
        if (!entry.remaining_ops.is_valid()) {
            entry.remaining_ops = allocate_list();
            std::vector<OpId>& ops = lists_[entry.remaining_ops];
            ops.assign_range(std::views::reverse(source.list_operators(entry.state, selected->operators)));
            source.order_operators(ops);
            work += static_cast<Work>(30 + 6 * ops.size());
        }
        SearchEdge<StateId> transition{.parent = entry.state, .op = {}};
        std::vector<OpId>& ops = lists_[entry.remaining_ops];
        if (!ops.empty()) {
            transition.op = ops.back();
            ops.pop_back();
        }
        if (ops.empty()) free_lists_.push_back(selected->entries.pop().remaining_ops);
        return transition;
    }

    std::size_t get_byte_count() const { return state_count_ * queues_.size() * sizeof(Entry); }

private:
    /// The extra pops that heuristic progress gives each queue of preferred operators, as in LAMA.
    static constexpr std::int64_t progress_boost = 1000;

    using ListId = Id<struct RemainingOperatorsTag>;
    /// Stands for all transitions of `state`, which are listed only when it reaches the front of its queue.
    struct Entry {
        StateId state;
        ListId remaining_ops{};
    };
    struct Queue {
        OperatorSet operators = OperatorSet::Applicable;
        std::int64_t pop_count = 0;
        OpenList<RankKey, Entry> entries{};
    };

    ListId allocate_list() {
        if (free_lists_.empty()) return lists_.add();
        const ListId list = free_lists_.back();
        free_lists_.pop_back();
        return list;
    }

    std::tuple<GetKeys...> key_functions_;
    std::array<Queue, sizeof...(GetKeys)> queues_;
    Arena<ListId, std::vector<OpId>> lists_;
    std::vector<ListId> free_lists_;
    std::size_t state_count_ = 0;
};

}  // namespace plansat
