// Greedy best-first search that evaluates each state when it is generated. It does not reopen states.
#pragma once

#include "search/open_list.hpp"
#include "search/pruning.hpp"
#include "search/restartable_search.hpp"
#include "search/state_space.hpp"
#include "util/random.hpp"

namespace plansat {

/// Complete. It does not use `Pruning::canonicalize`.
template <StateSpace Space, EagerEvaluator<typename Space::StateType> Evaluator,
          PruningMethod<typename Space::StateType> Pruning>
class EagerSearch final : public RestartableSearch {
public:
    /// `seed` shuffles the successors. The first step reports `setup_work`.
    EagerSearch(Space space, Evaluator evaluator, Pruning pruning, std::uint32_t seed, Work setup_work)
        : space_(std::move(space)),
          evaluator_(std::move(evaluator)),
          pruning_(std::move(pruning)),
          random_(seed),
          work_(setup_work) {
        space_.insert_state(space_.get_initial_state());
        open_.push(evaluator_.evaluate_initial(space_.get_initial_state(), work_), edges_.add());
    }

    std::size_t get_byte_count() const override {
        return space_.get_byte_count() + edges_.get_byte_count() + edges_.size() * sizeof(StateId) +
               evaluator_.get_byte_count();
    }

private:
    using StateType = Space::StateType;

    /// An expansion is split into steps of this many successors, so that a slice ends on time.
    static constexpr std::size_t successors_per_step = 256;

    SearchStatus step() override {
        const bool is_resuming = next_op_index_ < ops_.size();
        if (!is_resuming && open_.empty()) return SearchStatus::Unsolvable;
        const SearchStatus status = is_resuming ? generate_successors() : expand_state(open_.pop());
        add_work(std::exchange(work_, 0) + space_.take_work() + 60);
        return status;
    }

    SearchStatus expand_state(StateId id) {
        const StateType& state = space_.load_state(id);
        if (space_.is_goal(state)) return set_solution({trace_path(id, edges_)});
        const ExpansionEvaluation evaluation = evaluator_.prepare_expansion(id, edges_, state, work_);
        if (evaluation.is_evaluated) ++counts_.evaluated;
        if (evaluation.is_dead_end) return SearchStatus::Running;
        if (evaluation.is_progress) record_progress();
        ++counts_.expanded;

        ops_.assign_range(space_.generate_applicable_operators());
        pruning_.prune_operators(state, ops_, work_);
        random_.shuffle(ops_);
        expanded_id_ = id;
        next_op_index_ = 0;
        return generate_successors();
    }

    SearchStatus generate_successors() {
        const StateType& state = space_.load_state(expanded_id_);
        const std::size_t end = std::min(ops_.size(), next_op_index_ + successors_per_step);
        while (next_op_index_ < end) {
            const OpId op = ops_[next_op_index_++];
            ++counts_.generated;
            const StateType& successor = space_.generate_successor(op);
            if (pruning_.is_dead_end(successor, state) || !space_.insert_state(successor).is_new) continue;
            const StateId id = edges_.add({.parent = expanded_id_, .op = op});
            if (space_.is_goal(successor)) return set_solution({trace_path(id, edges_)});
            open_.push(evaluator_.evaluate_successor(id, edges_, state, successor, work_), id);
            work_ += 70;
        }
        return SearchStatus::Running;
    }

    Space space_;
    Evaluator evaluator_;
    Pruning pruning_;
    RandomNumberGenerator random_;
    Arena<StateId, SearchEdge<StateId>> edges_;
    OpenList<typename Evaluator::Key, StateId> open_;
    StateId expanded_id_;
    std::vector<OpId> ops_;  ///< applicable in `expanded_id_`
    std::size_t next_op_index_ = 0;
    Work work_;
};

}  // namespace plansat
