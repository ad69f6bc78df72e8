#pragma once

#include <span>
#include <vector>

#include "task/task.hpp"

namespace plansat {

/// Applies operators and evaluates axioms. It has scratch buffers, so each thread needs its own instance.
class Simulator {
public:
    explicit Simulator(const Task& task);

    bool is_applicable(const State& state, OpId op) const { return state.holds(task_.preconditions[op]); }
    /// Does not check the precondition.
    void apply(State& state, OpId op);
    /// Recomputes the derived facts from the basic ones.
    void derive(State& state);
    /// Applies operators while they are applicable, and returns how many were.
    std::size_t replay(State& state, std::span<const OpId> ops);
    /// Whether the operators lead from `state` to one where `goal` holds.
    bool achieves(State state, std::span<const OpId> ops, std::span<const Literal> goal);

private:
    void derive_stratum(State& state, IdRange<AxiomId> axioms);

    const Task& task_;
    std::vector<IdRange<AxiomId>> strata_;
    std::vector<FactId> derived_;
    JaggedArray<FactId, AxiomId> recursive_consumers_;  ///< the axioms of its own stratum that need a fact
    IdVector<AxiomId, std::uint32_t> unsatisfied_counts_;
    std::vector<FactId> queue_;
    std::vector<Literal> fired_;
};

}  // namespace plansat
