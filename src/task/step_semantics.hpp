#pragma once

namespace plansat {

/// Which actions may share a parallel step.
enum class StepSemantics {
    Simultaneous,  ///< equal time stamps: the mutex rule of PDDL 2.1 (Fox and Long 2003)
    Sequential,    ///< one action
    Forall,        ///< every order is executable, and each action has the effects that it has alone
    Exists,        ///< the same for the listed order
    Chained,       ///< the listed order is executable with the derived atoms of the step's first state
};

}  // namespace plansat
