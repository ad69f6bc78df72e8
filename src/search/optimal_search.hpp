// A* (Hart, Nilsson and Raphael 1968) with reopening and deferred evaluation: a node enters the open list
// with a cheap bound, is evaluated when it is popped, and is reinserted if its bound rises.
#pragma once

#include <cassert>

#include "search/open_list.hpp"
#include "search/pruning.hpp"
#include "search/restartable_search.hpp"
#include "search/state_space.hpp"

namespace plansat {

struct OptimalSearchReporting {
    Proven guarantees{};   ///< of a plan that is cheapest in the state space
    Cost cost_factor = 1;  ///< converts the costs of the state space for `SearchCounts::initial_h`
};

/// Finds a cheapest plan below the bound, or proves that there is none. `Pruning` must preserve optimality.
template <StateSpace Space, AdmissibleEvaluator<typename Space::StateType> Evaluator,
          PruningMethod<typename Space::StateType> Pruning>
class OptimalSearch final : public BoundedSearch {
public:
    OptimalSearch(Space space, Evaluator evaluator, Pruning pruning, OptimalSearchReporting reporting)
        : space_(std::move(space)),
          evaluator_(std::move(evaluator)),
          pruning_(std::move(pruning)),
          reporting_(reporting) {
        insert_node({.state = store_state(space_.get_initial_state())}, space_.get_initial_state());
    }

    std::size_t get_byte_count() const override {
        // An open list entry is as large as an entry of `cheapest_nodes_`.
        return space_.get_byte_count() + nodes_.get_byte_count() + 2 * cheapest_nodes_.get_byte_count() +
               evaluator_.get_byte_count();
    }

    /// No plan is cheaper: the highest f value that has been the minimum of the open list.
    Cost get_lower_bound() const { return lower_bound_; }

private:
    using StateType = Space::StateType;

    /// A path. A cheaper path to the same state gets a new node.
    struct Node {
        SearchNodeId parent{};
        OpId op{};
        StateId canonical_state{};  ///< the key for duplicate detection
        StateId state{};            ///< the end of the path; stored when it is first needed
        Cost g = 0;
        Cost h = 0;
    };
    static_assert(sizeof(Node) == 48);

    SearchStatus step() override {
        const SearchStatus status = process_next_node();
        add_work(std::exchange(work_, 0) + space_.take_work() + 40);
        return status;
    }

    SearchStatus process_next_node() {
        if (open_.empty() || open_.get_min_key().first >= get_bound()) return get_exhausted_status();
        lower_bound_ = std::max(lower_bound_, open_.get_min_key().first);
        const SearchNodeId id = open_.pop();
        Node& node = nodes_[id];
        if (cheapest_nodes_[node.canonical_state] != id) return SearchStatus::Running;
        const StateType& state = load_state(node);
        if (space_.is_goal(state)) return set_solution({trace_path(id, nodes_)}, reporting_.guarantees);

        const Cost previous_h = node.h;
        if (!evaluator_.is_evaluated(id)) {
            ++counts_.evaluated;
            node.h = std::max(node.h,
                              evaluator_.evaluate(id, {.parent = node.parent, .op = node.op}, state, work_));
        }
        if (!counts_.initial_h && node.h != unreachable) counts_.initial_h = node.h * reporting_.cost_factor;
        if (node.h > previous_h) {
            open_node(id);
        } else {
            expand_node(id, state);
        }
        return SearchStatus::Running;
    }

    void expand_node(SearchNodeId id, const StateType& state) {
        ++counts_.expanded;
        const Node& node = nodes_[id];
        assert(node.h != unreachable);
        ops_.assign_range(space_.generate_applicable_operators());
        pruning_.prune_operators(state, ops_, work_);
        evaluator_.prepare_expansion(id, ops_, work_);
        for (const OpId op : ops_) {
            ++counts_.generated;
            const StateType& successor = space_.generate_successor(op);
            if (pruning_.is_dead_end(successor, state)) continue;
            const Cost cost = space_.get_cost(op);
            // The second bound is pathmax.
            const Cost h = std::max(evaluator_.get_successor_bound(op), node.h - cost);
            insert_node({.parent = id, .op = op, .g = saturating_sum(node.g, cost), .h = h}, successor);
        }
    }

    /// Opens `node` unless it reaches the bound, or a path that is as cheap has the same canonical state.
    void insert_node(Node node, const StateType& state) {
        if (saturating_sum(node.g, node.h) >= get_bound()) return;
        canonical_ = state;
        pruning_.canonicalize(canonical_, work_);
        node.canonical_state = store_state(canonical_);
        if (canonical_ == state) node.state = node.canonical_state;
        SearchNodeId& cheapest = cheapest_nodes_[node.canonical_state];
        if (cheapest.is_valid()) {
            const Node& duplicate = nodes_[cheapest];
            if (duplicate.g <= node.g || duplicate.h == unreachable) return;
            node.h = std::max(node.h, duplicate.h);
        }
        cheapest = nodes_.add(node);
        open_node(cheapest);
    }

    void open_node(SearchNodeId id) {
        const Node& node = nodes_[id];
        if (node.h != unreachable) open_.push({saturating_sum(node.g, node.h), node.h}, id);
        work_ += 40;
    }

    StateId store_state(const StateType& state) {
        const StateId id = space_.insert_state(state).id;
        cheapest_nodes_.grow_to(id);
        return id;
    }

    const StateType& load_state(Node& node) {
        if (!node.state.is_valid()) {
            space_.load_state(nodes_[node.parent].state);
            node.state = store_state(space_.generate_successor(node.op));
        }
        return space_.load_state(node.state);
    }

    Space space_;
    Evaluator evaluator_;
    Pruning pruning_;
    OptimalSearchReporting reporting_;
    Arena<SearchNodeId, Node> nodes_;
    Arena<StateId, SearchNodeId> cheapest_nodes_;  ///< by canonical state
    OpenList<CostKey, SearchNodeId> open_;
    Cost lower_bound_ = 0;
    StateType canonical_;
    std::vector<OpId> ops_;
    Work work_ = 0;
};

}  // namespace plansat
