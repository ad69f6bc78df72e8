#pragma once

#include "encodings/registry.hpp"
#include "heuristics/registry.hpp"
#include "plansat/solve.hpp"
#include "search/options.hpp"

namespace plansat {

enum class EngineKind { Auto, Sat, Search };
inline constexpr std::array<Choice<EngineKind>, 3> engine_choices{{
    {EngineKind::Auto, "auto"},
    {EngineKind::Sat, "sat"},
    {EngineKind::Search, "search"},
}};

/// What is asked of a single horizon, beyond one plan.
enum class HorizonQuery { Plans, CheapestPlan };

/// `SolveOptions`, free of contradictions and with what they imply filled in: `horizons` comes with
/// `encoding`, `search` with `heuristic`, and each of them with its engine.
struct SolverConfiguration {
    EngineKind engine = EngineKind::Auto;
    const EncodingDefinition* encoding = nullptr;
    std::optional<HorizonRange> horizons{};
    std::optional<HorizonQuery> horizon_query{};
    std::uint64_t max_plan_count = all_plans;  ///< for `HorizonQuery::Plans`
    bool plain = false;
    std::optional<SearchKind> search{};
    const HeuristicDefinition* heuristic = nullptr;
    SearchLimits search_limits{};
    bool optimal = false;
    bool anytime = false;
    bool cross_check = false;

    std::vector<std::string> solver{};  ///< empty for the built-in solver
    int job_count = 1;
    std::optional<std::uint64_t> solver_data_limit{};
    std::optional<std::filesystem::path> work_directory{};
    std::optional<std::filesystem::path> proof_directory{};

    int thread_count = 1;
    std::uint32_t seed = 0;
    /// The bytes within which the engines plan. The context enforces the limit.
    std::size_t memory_budget = std::size_t{1} << 31U;
};

}  // namespace plansat
