// Action elimination with substitution. A detour that consumes a resource cannot simply be removed, because
// the later operators name the resource's level. They are replaced by operators that do the same at another
// level.
#pragma once

#include "task/plan.hpp"
#include "util/work.hpp"

namespace plansat {

/// Shortens a sequential plan of `task`, never raising its cost, until `budget` is spent. Returns the work
/// done.
Work eliminate_with_substitution(const Task& task, std::vector<OpId>& ops, Work budget);

}  // namespace plansat
