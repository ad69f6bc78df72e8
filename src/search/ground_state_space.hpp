#pragma once

#include <memory>
#include <utility>

#include "heuristics/cost_type.hpp"
#include "search/search_model.hpp"
#include "search/state_registry.hpp"
#include "task/simulator.hpp"

namespace plansat {

/// The `StateSpace` of a ground task, with conditional effects and axioms.
class GroundStateSpace {
public:
    using StateType = State;

    explicit GroundStateSpace(std::shared_ptr<const SearchModel> model, CostType costs = CostType::Task);

    const State& get_initial_state() const { return task_.initial; }
    bool is_goal(const State& state) const { return state.holds(task_.goal); }
    Cost get_cost(OpId op) const { return plansat::get_cost(task_, op, costs_); }

    /// Fastest for a state that differs little from the current one.
    StateInsertion insert_state(const State& state);
    const State& load_state(StateId id);
    std::span<const OpId> generate_applicable_operators();
    const State& generate_successor(OpId op);
    void apply_operator(State& state, OpId op);
    /// Removes all stored states.
    void clear();

    std::size_t get_byte_count() const { return registry_.get_byte_count(); }
    Work take_work() { return std::exchange(work_, 0); }

private:
    std::shared_ptr<const SearchModel> model_;
    const Task& task_;
    CostType costs_;
    Simulator simulator_;
    StateRegistry registry_;
    std::vector<StatePacker::Word> packed_;
    StateId current_id_;
    State current_;
    State successor_;
    std::vector<OpId> applicable_;
    Work axiom_work_;  ///< of one evaluation of all axioms
    Work work_ = 0;
};

static_assert(StateSpace<GroundStateSpace>);

}  // namespace plansat
