// The reference semantics of a lifted task, by exhaustive enumeration of all bindings.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "pddl/lifted_task.hpp"

namespace plansat::test {

/// The true atoms, static and derived ones too, as text such as "(on a b)".
using AtomSet = std::set<std::string>;

struct Transition {
    std::string action;  ///< such as "(stack a b)"
    Cost cost = 0;
    AtomSet next;
    bool operator==(const Transition&) const = default;
};

AtomSet compute_initial_atoms(const pddl::LiftedTask& task);
bool satisfies_goal(const pddl::LiftedTask& task, const AtomSet& atoms);
/// One for each applicable action instance.
std::vector<Transition> compute_transitions(const pddl::LiftedTask& task, const AtomSet& atoms);

}  // namespace plansat::test
