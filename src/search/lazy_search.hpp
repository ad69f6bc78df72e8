// Best-first search with deferred evaluation (Helmert 2006): a transition is queued under the estimate of its
// source state, and its target is generated and evaluated only when it is popped.
#pragma once

#include <cassert>
#include <ranges>

#include "search/macro_generator.hpp"
#include "search/pruning.hpp"
#include "search/restartable_search.hpp"
#include "search/state_space.hpp"
#include "search/transition_open_list.hpp"

namespace plansat {

struct LazySearchOptions {
    /// Whether a cheaper path reopens a state. Only then is `NoPlanWithinBound` a proof.
    bool reopens_states = false;
    /// Whether the cheapest operators of a state are tried first.
    bool orders_operators_by_cost = false;
    /// The first step reports it.
    Work setup_work = 0;
};

/// Complete if `Open` is. Of `Pruning` it uses only `is_dead_end`.
template <StateSpace Space, DeferredEvaluator<typename Space::StateType> Evaluator, class Open,
          PruningMethod<typename Space::StateType> Pruning,
          MacroGenerator<typename Space::StateType, typename Evaluator::Estimate> Macros>
class LazySearch final : public BoundedSearch {
public:
    LazySearch(Space space, Evaluator evaluator, Open open, Pruning pruning, Macros macros,
               const RandomNumberGenerator& random, LazySearchOptions options)
        : space_(std::move(space)),
          evaluator_(std::move(evaluator)),
          open_(std::move(open)),
          pruning_(std::move(pruning)),
          macros_(std::move(macros)),
          random_(random),
          options_(options),
          work_(options.setup_work) {
        static_assert(TransitionOpenList<Open, typename Evaluator::Estimate, Source>);
    }

    /// Also searches from the state that `prefix` reaches from the initial state.
    void receive_plan(std::span<const OpId> prefix) override { pending_prefix_.assign_range(prefix); }

    std::size_t get_byte_count() const override {
        return space_.get_byte_count() + nodes_.get_byte_count() + evaluator_.get_byte_count() +
               open_.get_byte_count() + 2 * operator_lists_.get_values().size_bytes();
    }

private:
    using StateType = Space::StateType;
    using ListId = Id<struct OperatorListTag>;

    struct Node {
        StateId parent{};
        OpId op{};
        ListId macro{};                ///< the operators from `parent`, if there are several
        ListId preferred_operators{};  ///< invalid for a dead end
        Cost g = 0;
    };
    static_assert(sizeof(Node) == 32);

    /// The `OperatorSource` for `open_`.
    struct Source {
        std::span<const OpId> list_operators(StateId id, OperatorSet set) {
            if (set == OperatorSet::Preferred)
                return search.operator_lists_[search.nodes_[id].preferred_operators];
            search.space_.load_state(id);
            return search.space_.generate_applicable_operators();
        }
        void order_operators(std::vector<OpId>& ops) {
            search.random_.shuffle(ops);
            if (!search.options_.orders_operators_by_cost) return;
            std::ranges::stable_sort(ops, std::greater(),
                                     [&](OpId op) { return search.space_.get_cost(op); });
        }
        RandomNumberGenerator& get_random() { return search.random_; }

        LazySearch& search;
    };

    SearchStatus step() override {
        const SearchStatus status = process_next_transition();
        add_work(std::exchange(work_, 0) + space_.take_work() + 40);
        return status;
    }

    SearchStatus process_next_transition() {
        if (nodes_.size() == 0) {
            space_.insert_state(space_.get_initial_state());
            return evaluate_state(nodes_.add(), space_.get_initial_state(), nullptr);
        }
        if (!pending_macro_.empty())
            return generate_successor(macro_parent_, std::exchange(pending_macro_, {}));
        if (!pending_prefix_.empty())
            return generate_successor(StateId(0), std::exchange(pending_prefix_, {}));

        Source source{*this};
        const std::optional<SearchEdge<StateId>> transition = open_.pop_transition(source, work_);
        if (!transition) return get_exhausted_status();
        if (!transition->op.is_valid()) return SearchStatus::Running;
        return generate_successor(transition->parent, {&transition->op, 1});
    }

    SearchStatus generate_successor(StateId parent, std::span<const OpId> ops) {
        assert(!ops.empty());
        ++counts_.generated;
        Cost g = nodes_[parent].g;
        for (const OpId op : ops) g = saturating_sum(g, space_.get_cost(op));
        if (g >= get_bound()) return SearchStatus::Running;

        const StateType& parent_state = space_.load_state(parent);
        successor_ = space_.generate_successor(ops.front());
        evaluator_.start_path(parent);
        evaluator_.extend_path(parent_state, successor_);
        for (const OpId op : ops.subspan(1)) {
            intermediate_ = successor_;
            space_.apply_operator(successor_, op);
            evaluator_.extend_path(intermediate_, successor_);
        }
        if (pruning_.is_dead_end(successor_, parent_state)) return SearchStatus::Running;

        const auto [id, is_new] = space_.insert_state(successor_);
        if (!is_new && !should_reopen(nodes_[id], g)) return SearchStatus::Running;
        nodes_.grow_to(id);
        nodes_[id] = {.parent = parent,
                      .op = ops.front(),
                      .macro = ops.size() > 1 ? operator_lists_.add(ops) : ListId(),
                      .g = g};
        return evaluate_state(id, successor_, &parent_state);
    }

    bool should_reopen(const Node& node, Cost g) const {
        return options_.reopens_states && g < node.g && node.preferred_operators.is_valid();
    }

    SearchStatus evaluate_state(StateId id, const StateType& state, const StateType* parent_state) {
        Node& node = nodes_[id];
        // Only the initial state can arrive here at the bound, which is then 0.
        if (space_.is_goal(state))
            return node.g < get_bound() ? set_solution({trace_macro_path(id)}) : get_exhausted_status();
        ++counts_.evaluated;
        const auto estimate = evaluator_.evaluate(id, node.parent, state, parent_state, work_);
        if (!estimate) return SearchStatus::Running;
        ++counts_.expanded;
        node.preferred_operators = operator_lists_.add(estimate->preferred_operators);
        if (estimate->is_progress) record_progress();

        // A macro follows another macro only after heuristic progress.
        if (estimate->is_progress || !node.macro.is_valid()) {
            const std::span<const OpId> macro = macros_.generate_macro(state, *estimate, work_);
            if (macro.size() > 1) pending_macro_.assign_range(macro);
            macro_parent_ = id;
        }
        open_.insert_state(id, node.g, *estimate, work_);
        return SearchStatus::Running;
    }

    std::vector<OpId> trace_macro_path(StateId last) const {
        std::vector<OpId> ops;
        for (const Node* node = &nodes_[last]; node->parent.is_valid(); node = &nodes_[node->parent]) {
            const std::span<const OpId> edge =
                node->macro.is_valid() ? operator_lists_[node->macro] : std::span(&node->op, 1);
            ops.append_range(std::views::reverse(edge));
        }
        std::ranges::reverse(ops);
        return ops;
    }

    Space space_;
    Evaluator evaluator_;
    Open open_;
    Pruning pruning_;
    Macros macros_;
    RandomNumberGenerator random_;
    LazySearchOptions options_;
    Arena<StateId, Node> nodes_;
    JaggedArray<ListId, OpId> operator_lists_;
    std::vector<OpId> pending_prefix_;
    std::vector<OpId> pending_macro_;
    StateId macro_parent_;
    StateType intermediate_;
    StateType successor_;
    Work work_;
};

}  // namespace plansat
