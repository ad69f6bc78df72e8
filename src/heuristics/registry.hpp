// The heuristics that `--heuristic` can name. Each is one file of this directory and one line of
// registry.def.
#pragma once

#include <memory>

#include "util/choices.hpp"

namespace plansat {

class Heuristic;
struct RelaxedTask;

struct HeuristicDefinition {
    std::string_view name;
    bool is_admissible = false;  ///< it never overestimates the cost to the goal
    std::unique_ptr<Heuristic> (*make)(const RelaxedTask&) = nullptr;
};

#define PLANSAT_HEURISTIC(name) extern const HeuristicDefinition name##_heuristic;
#include "heuristics/registry.def"
#undef PLANSAT_HEURISTIC

inline constexpr std::array heuristic_choices{
#define PLANSAT_HEURISTIC(name) Choice<const HeuristicDefinition*>{&name##_heuristic, #name},
#include "heuristics/registry.def"
#undef PLANSAT_HEURISTIC
};

}  // namespace plansat
