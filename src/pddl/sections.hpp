// The readers of the sections, in the order in which they must run.
#pragma once

#include "pddl/reader_state.hpp"

namespace plansat::pddl {

/// `:constants` and `:objects`.
void read_objects(ReaderState& state, Expr section);
void read_predicates(ReaderState& state, Expr section);
void read_functions(ReaderState& state, Expr section);
void read_axiom(ReaderState& state, Expr section);
void read_action(ReaderState& state, Expr section);
void read_init(ReaderState& state, Expr section);
void read_goal(ReaderState& state, Expr section);
void read_metric(ReaderState& state, Expr section);

/// Sets the strata of the derived predicates, or reports a cycle through a negation.
void stratify_axioms(ReaderState& state);
/// Scales the costs of actions and the values of functions to `LiftedTask::cost_decimals`.
void assign_costs(ReaderState& state);

}  // namespace plansat::pddl
