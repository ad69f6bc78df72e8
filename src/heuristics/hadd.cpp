// h^add (Bonet and Geffner 2001): the sum of the relaxed costs of the goal literals.
// Safe on every task. Not admissible.
#include "heuristics/relaxed_cost_heuristic.hpp"

namespace plansat {

const HeuristicDefinition hadd_heuristic{
    .name = "hadd", .is_admissible = false, .make = make_heuristic<RelaxedCostHeuristic<Combine::Add>>};

}  // namespace plansat
