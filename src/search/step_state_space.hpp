#pragma once

#include "search/ground_state_space.hpp"
#include "util/hash.hpp"

namespace plansat {

/// Thrown if a state has too many steps to list.
class TooManySteps : public std::exception {};

/// A `StateSpace` whose operators are steps: sets of applicable operators of which none falsifies a
/// precondition or an effect of another. The task has no conditional effects or axioms.
class StepStateSpace {
public:
    using StateType = State;
    /// The operators of each step.
    using StepTable = JaggedArray<OpId, OpId>;

    /// Appends each step that it discovers to `steps`, which must outlive it.
    StepStateSpace(const std::shared_ptr<const SearchModel>& model, StepTable& steps);

    const State& get_initial_state() const { return space_.get_initial_state(); }
    bool is_goal(const State& state) const { return space_.is_goal(state); }
    static Cost get_cost(OpId /*step*/) { return 1; }
    StateInsertion insert_state(const State& state) { return space_.insert_state(state); }
    const State& load_state(StateId id) { return *(current_ = &space_.load_state(id)); }
    std::span<const OpId> generate_applicable_operators();
    const State& generate_successor(OpId step);
    void apply_operator(State& state, OpId step);
    void clear() { space_.clear(); }
    std::size_t get_byte_count() const;
    Work take_work() { return space_.take_work() + std::exchange(work_, 0); }

private:
    bool falsifies(OpId op, OpId other) const;
    /// Lists each extension of `chosen_`, which is the step `prefix`, by a subset of `candidates`.
    void extend_step(OpId prefix, std::span<const OpId> candidates);

    const Task& task_;
    GroundStateSpace space_;
    StepTable& steps_;
    HashMap<std::pair<OpId, OpId>, OpId>
        step_ids_;  ///< by the step without its last operator, and that operator
    const State* current_ = nullptr;
    State successor_;
    std::vector<OpId> ops_;
    std::vector<OpId> chosen_;
    std::vector<OpId> applicable_steps_;
    Work work_ = 0;
};

static_assert(StateSpace<StepStateSpace>);

}  // namespace plansat
