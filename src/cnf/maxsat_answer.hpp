// The output of an external MaxSAT solver.
#pragma once

#include "cnf/answer.hpp"

namespace plansat {

/// Reads the `s`, `o` and `v` lines of the MaxSAT Evaluation, or the output of `z3 -model`, for a formula of
/// `variable_count` variables. `v` lines hold a 0/1 string, or literals with an optional terminating 0. Of
/// several models, the last is returned. `name` is for errors, which throw an input `Exception`.
Answer read_maxsat_answer(std::istream& in, const std::string& name, std::int64_t variable_count);

}  // namespace plansat
