// Rejects quantifiers whose expansion exceeds the size limit, by counting the literals without storing them.
#pragma once

#include "grounding/fact_table.hpp"
#include "grounding/reachability.hpp"

namespace plansat::grounding {

/// Throws if the quantifiers of one action, one axiom or the goal expand to more than `limit` literals. It
/// counts only where the upper bound from the type sizes exceeds `limit`.
void check_expansion_sizes(const ActionSchemas& schemas, const Instances& instances, Database& database,
                           FactTable& facts, std::size_t limit);

}  // namespace plansat::grounding
