// Lex-leader clauses (Crawford, Ginsberg, Luks and Roy 1996) for interchangeable objects.
//
// If a swap of two objects fixes the current state, it maps each plan suffix to another. So the step may be
// required to be lexicographically no less than its image, in the order of the operators. The greatest plan,
// compared from its first step, satisfies this for every swap and every step at once.
//
// This requires exact states, and steps that stay valid under a swap, which rules out a fixed operator order.
#pragma once

#include "encodings/step.hpp"

namespace plansat {

void add_symmetry_breaking(const Task& task, const Step& step, ClauseSink& sink);

}  // namespace plansat
