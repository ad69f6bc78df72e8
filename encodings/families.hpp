// The families of clauses that tie operators to facts, shared by the encodings.
#pragma once

#include "encodings/dependencies.hpp"
#include "encodings/mutex_group_index.hpp"
#include "util/bitset.hpp"

namespace plansat {

/// An operator implies its preconditions.
void add_preconditions(const Task& task, const Step& step, ClauseSink& sink);

/// A conditional effect fires exactly when its operator runs and all of `condition` holds.
void add_trigger(Lit fires, Lit action, std::span<const Lit> condition, ClauseSink& sink);

enum class DeleteClauses { Included, Omitted };

/// An operator implies its effects, except the deletes that its adds imply through a mutex group. An add of
/// the same operator that fires overrides a delete.
void add_postconditions(const Task& task, const MutexGroupIndex& group_index, const Step& step,
                        ClauseSink& sink, DeleteClauses deletes = DeleteClauses::Included);

/// Explanatory frame axiom: `literal` becomes true only if one of `causes` is true in this step.
void add_frame_axiom(Literal literal, std::span<const CauseId> causes, const Step& step, ClauseSink& sink);

/// The facts that occur in a negative precondition or goal, in an effect condition or in an axiom body. A
/// model may make any other fact false without an operator, and still be a plan.
Bitset find_negatively_read_facts(const Task& task);

/// Preconditions, effects and both frame axioms: the next state is exactly what the step makes it.
void add_transition(const Task& task, const MutexGroupIndex& group_index,
                    const JaggedArray<Literal, CauseId>& causes, const Step& step, ClauseSink& sink);

/// Derived facts are the least fixed point of the axioms.
void add_axioms(const Task& task, StateVariables current, VariableAllocator& allocator, ClauseSink& sink);

}  // namespace plansat
