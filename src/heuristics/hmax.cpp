// h^max (Bonet and Geffner 2001): the relaxed cost of the most expensive goal literal.
// Admissible and safe on every task: axioms cost 0, and a negated derived fact counts as true.
#include "heuristics/relaxed_cost_heuristic.hpp"

namespace plansat {

const HeuristicDefinition hmax_heuristic{
    .name = "hmax", .is_admissible = true, .make = make_heuristic<RelaxedCostHeuristic<Combine::Max>>};

}  // namespace plansat
