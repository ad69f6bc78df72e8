// Indexes from each literal to the operators that make it true or depend on it, and the disabling order.
#pragma once

#include "encodings/step.hpp"

namespace plansat {

/// An operator depends on its preconditions, on both polarities of its effect conditions, and on the literals
/// from which the derived facts among those follow, through any chain of axioms. Two operators interfere if
/// one falsifies a literal on which the other depends.
enum class DependencyScope {
    All,
    ThroughAxioms,  ///< only the dependencies of derived facts
};

/// For each literal of a basic fact, the operators that depend on it, in ascending order.
JaggedArray<Literal, OpId> index_readers(const Task& task, DependencyScope scope);

/// For each literal, the operators and conditional effects that make it true, sorted by operator.
JaggedArray<Literal, CauseId> index_causes(const Task& task);

inline OpId get_operator(const Task& task, CauseId cause) {
    const std::size_t count = task.operators.size();
    return cause.index() < count ? OpId(cause.index())
                                 : task.conditional_effects[EffectId(cause.index() - count)].op;
}

/// An order in which, as far as the cycles of the disabling graph allow, an operator precedes those that
/// falsify one of its dependencies (Rintanen, Heljanko and Niemelä 2006).
std::vector<OpId> compute_disabling_order(const Task& task, const JaggedArray<Literal, OpId>& readers);

}  // namespace plansat
