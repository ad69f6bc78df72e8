#pragma once

#include "task/selection.hpp"

namespace plansat {

/// An overapproximation of reachability, under the relaxation that a literal stays true once it is reached.
struct Reachable {
    Flags<Literal> literals;
    Selection selection;  ///< the operators, effects and axioms that may fire, and the facts that may change
};

/// Takes linear time. A derived fact may be false unless its axioms always derive it.
Reachable find_reachable(const Task& task);

}  // namespace plansat
