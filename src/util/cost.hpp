#pragma once

#include <cstdint>
#include <string>

namespace plansat {

/// A cost in units of 10^-decimals, with `decimals` fixed for a task, so that decimal costs stay exact.
/// 64 bits are too few: a cost that was printed from a double, such as 0.30000000000000004, has 17 decimals.
__extension__ using Cost = __int128;

/// The stated limit on the cost of an action or a plan. Sums saturate above it, so they never tie with a
/// legal cost.
inline constexpr Cost max_plan_cost = (Cost{1} << 126) - 1;

/// Stops just above `max_plan_cost`. A plan that costs this much is refused when its cost is summed.
inline Cost saturating_sum(Cost a, Cost b) { return a <= max_plan_cost - b ? a + b : max_plan_cost + 1; }

/// The cost 1 in units of 10^-`decimals`.
constexpr Cost get_unit_cost(int decimals) { return decimals == 0 ? 1 : 10 * get_unit_cost(decimals - 1); }

/// The exact value with no trailing zeros, such as `12` or `2.5`.
std::string format_cost(Cost cost, int decimals);

}  // namespace plansat
