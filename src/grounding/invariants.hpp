#pragma once

#include "grounding/fact_table.hpp"
#include "grounding/reachability.hpp"

namespace plansat::grounding {

/// Proves mutex groups on the lifted task, within a work budget. Each group is sorted.
JaggedArray<GroupId, FactId> find_mutex_groups(const ActionSchemas& schemas, const Instances& instances,
                                               const Database& database, const FactTable& facts);

}  // namespace plansat::grounding
