// The cheapest plan of one horizon, by core-guided MaxSAT.
#pragma once

#include "analysis/analyses.hpp"
#include "plansat/result.hpp"
#include "sat/fixed_horizon.hpp"

namespace plansat {

struct CheapestPlan {
    GroundPlan plan;
    Proven proven;  ///< among the plans of all horizons
};

/// Requires that the last call of `formula.solve` returned `Sat`. Adds clauses that exclude other plans.
CheapestPlan find_cheapest_plan(Analyses& analyses, FixedHorizon& formula);

}  // namespace plansat
