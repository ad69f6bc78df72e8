#pragma once

#include <cstdint>
#include <optional>

#include "heuristics/registry.hpp"

namespace plansat {

enum class SearchKind { Bfs, AStar, Gbfs, Ehc };
inline constexpr std::array<Choice<SearchKind>, 4> search_choices{{
    {SearchKind::Bfs, "bfs"},
    {SearchKind::AStar, "astar"},
    {SearchKind::Gbfs, "gbfs"},
    {SearchKind::Ehc, "ehc"},
}};

struct SearchLimits {
    std::optional<std::int64_t> max_nodes{};  ///< expansions
    std::optional<int>
        max_depth{};  ///< of a probe of `ehc`, which then ends with `UnsolvedIncomplete` if a probe fails
};

struct SearchSettings {
    std::uint32_t seed = 0;
    /// Bytes. Caches and auxiliary searches use a fraction of it; a complete search may exceed it.
    std::size_t memory_budget = std::size_t{1} << 32U;
};

}  // namespace plansat
