// Derived clauses that hold in every reachable state. They change no answer, and shorten refutations.
#pragma once

#include "analysis/dead_ends.hpp"
#include "analysis/h2.hpp"
#include "encodings/step.hpp"

namespace plansat {

/// The task's mutex groups, and the pairs of `mutexes` if it is given.
void add_invariants(const Task& task, const Mutexes* mutexes, StateVariables current,
                    VariableAllocator& allocator, ClauseSink& sink);

/// No operator runs whose preconditions exclude each other.
void add_dead_operators(const Task& task, const Mutexes& mutexes, ActionVariables actions, ClauseSink& sink);

/// The facts and pairs of facts that are reachable, but on no path to the goal.
void add_dead_ends(const Task& task, const Mutexes& mutexes, const DeadEnds& dead_ends,
                   StateVariables current, VariableAllocator& allocator, ClauseSink& sink);

/// No operator runs that can apply, but is in no plan.
void add_useless_operators(const Task& task, const Mutexes& mutexes, const DeadEnds& dead_ends,
                           ActionVariables actions, ClauseSink& sink);

}  // namespace plansat
