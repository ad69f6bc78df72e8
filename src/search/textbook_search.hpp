// Breadth-first search, A* (Hart, Nilsson and Raphael 1968), greedy best-first search and enforced
// hill-climbing (Hoffmann and Nebel 2001) in their textbook forms: eager evaluation, one open list and no
// pruning.
#pragma once

#include <limits>
#include <memory>

#include "search/open_list.hpp"
#include "search/options.hpp"
#include "search/state_space.hpp"
#include "search/stepwise.hpp"

namespace plansat {

/// The search tree and the expansion that the four algorithms share.
template <StateSpace Space, class Evaluator>
    requires StateEvaluator<Evaluator&, typename Space::StateType>
class TextbookSearch : public StepwiseEngine {
public:
    /// `evaluator` may be null for breadth-first search. The optimal algorithms claim `guarantees` for their
    /// plan.
    TextbookSearch(Space space, std::unique_ptr<Evaluator> evaluator, SearchLimits limits, Proven guarantees)
        : space_(std::move(space)),
          limits_(limits),
          guarantees_(guarantees),
          evaluator_(std::move(evaluator)) {}

protected:
    using StateType = Space::StateType;

    virtual SearchStatus open_root(StateId root, const StateType& state) = 0;
    /// `open_` is not empty.
    virtual SearchStatus process_next_state() = 0;
    virtual SearchStatus handle_exhaustion() { return SearchStatus::Unsolvable; }

    /// Replaces the search tree by one with the root `state`.
    SearchStatus restart_from(const StateType& state) {
        if (edges_.size() != 0) space_.clear();
        edges_ = decltype(edges_)();
        open_ = {};
        space_.insert_state(state);
        return open_root(edges_.add(), state);
    }

    Cost evaluate_state(const StateType& state) {
        Work work = 0;
        const Cost h = evaluator_->evaluate(state, work);
        add_work(work);
        if (counts_.evaluated++ == 0 && h != unreachable) counts_.initial_h = h;
        return h;
    }

    /// Calls `visit(insertion, state, op)` for each successor, until it returns a status other than
    /// `Running`.
    SearchStatus expand_state(StateId parent, const auto& visit) {
        if (limits_.max_nodes && counts_.expanded >= *limits_.max_nodes)
            return SearchStatus::UnsolvedIncomplete;
        ++counts_.expanded;
        space_.load_state(parent);
        for (const OpId op : space_.generate_applicable_operators()) {
            ++counts_.generated;
            const StateType& state = space_.generate_successor(op);
            const StateInsertion child = space_.insert_state(state);
            if (child.is_new) edges_.add({.parent = parent, .op = op});
            if (const SearchStatus status = visit(child, state, op); status != SearchStatus::Running)
                return status;
        }
        return SearchStatus::Running;
    }

    SearchStatus report_goal(StateId goal) { return set_solution({trace_path(goal, edges_)}, guarantees_); }

    Space space_;
    SearchLimits limits_;
    Arena<StateId, SearchEdge<StateId>> edges_;
    OpenList<CostKey, StateId> open_;

private:
    SearchStatus step() final {
        if (edges_.size() == 0) return restart_from(space_.get_initial_state());
        const SearchStatus status = open_.empty() ? handle_exhaustion() : process_next_state();
        add_work(space_.take_work() + 40);
        return status;
    }

    Proven guarantees_;
    std::unique_ptr<Evaluator> evaluator_;
};

template <class Space, class Evaluator>
class BreadthFirstSearch final : public TextbookSearch<Space, Evaluator> {
public:
    using TextbookSearch<Space, Evaluator>::TextbookSearch;

private:
    using StateType = Space::StateType;

    SearchStatus open_root(StateId root, const StateType& state) override { return open_state(root, state); }

    SearchStatus open_state(StateId id, const StateType& state) {
        if (this->space_.is_goal(state)) return this->report_goal(id);
        this->open_.push({}, id);
        return SearchStatus::Running;
    }

    SearchStatus process_next_state() override {
        return this->expand_state(this->open_.pop(), [&](StateInsertion child, const StateType& state, OpId) {
            return child.is_new ? open_state(child.id, state) : SearchStatus::Running;
        });
    }
};

/// Reopens a state whenever it finds a cheaper path to it, so the heuristic need not be consistent.
template <class Space, class Evaluator>
class AStarSearch final : public TextbookSearch<Space, Evaluator> {
public:
    using TextbookSearch<Space, Evaluator>::TextbookSearch;

private:
    using StateType = Space::StateType;
    /// Heuristic values are cached in 32 bits where they fit, and recomputed where they do not.
    using CachedCost = std::uint32_t;
    static constexpr CachedCost dead_end = std::numeric_limits<CachedCost>::max();
    static constexpr CachedCost not_cached = dead_end - 1;

    SearchStatus open_root(StateId root, const StateType& state) override {
        open_if_cheaper({.id = root, .is_new = true}, state, 0);
        return SearchStatus::Running;
    }

    /// Returns whether `g` is the cost of the cheapest path so far.
    bool open_if_cheaper(StateInsertion child, const StateType& state, Cost g) {
        if (child.is_new) {
            g_values_.add(unreachable);
            h_values_.add(not_cached);
        }
        CachedCost& cached_h = h_values_[child.id];
        if (g >= g_values_[child.id] || cached_h == dead_end) return false;
        const Cost h = cached_h == not_cached ? this->evaluate_state(state) : cached_h;
        cached_h = h == unreachable ? dead_end : static_cast<CachedCost>(std::min<Cost>(h, not_cached));
        g_values_[child.id] = g;
        if (h != unreachable) this->open_.push({saturating_sum(g, h), h}, child.id);
        return true;
    }

    SearchStatus process_next_state() override {
        const auto [f, h] = this->open_.get_min_key();
        const StateId id = this->open_.pop();
        const Cost g = g_values_[id];
        if (saturating_sum(g, h) < f) return SearchStatus::Running;  // a stale entry
        if (this->space_.is_goal(this->space_.load_state(id))) return this->report_goal(id);
        return this->expand_state(id, [&](StateInsertion child, const StateType& state, OpId op) {
            if (open_if_cheaper(child, state, saturating_sum(g, this->space_.get_cost(op))))
                this->edges_[child.id] = {.parent = id, .op = op};
            return SearchStatus::Running;
        });
    }

    Arena<StateId, Cost> g_values_;
    Arena<StateId, CachedCost> h_values_;
};

template <class Space, class Evaluator>
class GreedyBestFirstSearch : public TextbookSearch<Space, Evaluator> {
public:
    using TextbookSearch<Space, Evaluator>::TextbookSearch;

protected:
    using StateType = Space::StateType;

    SearchStatus open_root(StateId root, const StateType& state) override { return open_state(root, state); }

    SearchStatus process_next_state() override {
        return this->expand_state(this->open_.pop(), [&](StateInsertion child, const StateType& state, OpId) {
            return child.is_new ? open_state(child.id, state) : SearchStatus::Running;
        });
    }

private:
    SearchStatus open_state(StateId id, const StateType& state) {
        const Cost h = this->evaluate_state(state);
        if (this->space_.is_goal(state)) return this->report_goal(id);
        if (h != unreachable) this->open_.push({h, 0}, id);
        return SearchStatus::Running;
    }
};

/// Probes breadth-first for a state with a lower heuristic value, and commits to it. If a probe fails, it
/// falls back to greedy best-first search from the initial state.
template <class Space, class Evaluator>
class EnforcedHillClimbing final : public GreedyBestFirstSearch<Space, Evaluator> {
    using Fallback = GreedyBestFirstSearch<Space, Evaluator>;

public:
    using Fallback::Fallback;

private:
    using StateType = Space::StateType;
    /// Applies without `max_depth`: on a plateau this wide, greedy search is faster.
    static constexpr std::size_t max_probe_states = 20'000;

    SearchStatus open_root(StateId root, const StateType& state) override {
        if (uses_fallback_) return Fallback::open_root(root, state);
        if (!current_h_) current_h_ = this->evaluate_state(state);
        if (*current_h_ == unreachable) return SearchStatus::Unsolvable;
        if (this->space_.is_goal(state)) return this->set_solution({plan_prefix_});
        this->open_.push({0, 0}, root);
        return SearchStatus::Running;
    }

    SearchStatus process_next_state() override {
        if (uses_fallback_) return Fallback::process_next_state();
        const Cost depth = this->open_.get_min_key().first;
        const std::optional<int> max_depth = this->limits_.max_depth;
        if (max_depth ? depth >= *max_depth : this->edges_.size() > max_probe_states)
            return handle_exhaustion();

        StateId improving_state;
        const SearchStatus status =
            this->expand_state(this->open_.pop(), [&](StateInsertion child, const StateType& state, OpId) {
                const Cost h = child.is_new ? this->evaluate_state(state) : unreachable;
                if (h == unreachable) return SearchStatus::Running;
                this->open_.push({depth + 1, 0}, child.id);
                if (h >= *current_h_ && !this->space_.is_goal(state)) return SearchStatus::Running;
                current_h_ = h;
                improving_state = child.id;
                return SearchStatus::Solved;
            });
        if (!improving_state.is_valid()) return status;
        plan_prefix_.append_range(trace_path(improving_state, this->edges_));
        return this->restart_from(StateType(this->space_.load_state(improving_state)));
    }

    SearchStatus handle_exhaustion() override {
        if (this->limits_.max_depth) return SearchStatus::UnsolvedIncomplete;
        if (std::exchange(uses_fallback_, true)) return SearchStatus::Unsolvable;
        return this->restart_from(this->space_.get_initial_state());
    }

    std::vector<OpId> plan_prefix_;
    std::optional<Cost> current_h_;
    bool uses_fallback_ = false;
};

}  // namespace plansat
