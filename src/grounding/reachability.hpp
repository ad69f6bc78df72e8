#pragma once

#include "grounding/progress.hpp"
#include "grounding/schema.hpp"

namespace plansat::grounding {

/// For each action, the distinct argument tuples for which it may become applicable.
using Instances = IdVector<pddl::ActionId, TupleList>;

/// Fills `database` with the atoms that are reachable in the delete relaxation. Each instance satisfies the
/// rigid conjuncts of its precondition, and has a defined cost. Throws above `max_ground_size`.
Instances compute_reachable_instances(const ActionSchemas& schemas, Database& database,
                                      GroundingProgress& progress);

}  // namespace plansat::grounding
