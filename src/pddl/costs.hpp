#pragma once

#include "pddl/reader_state.hpp"

namespace plansat::pddl {

/// Whether `expr` is `(total-cost)`. Warns once if the function was not declared.
bool is_total_cost(ReaderState& state, Expr expr);

}  // namespace plansat::pddl
