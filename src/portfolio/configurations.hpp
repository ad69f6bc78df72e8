// Which engines run for which options, as data.
#pragma once

#include "portfolio/solver_configuration.hpp"
#include "search/search.hpp"

namespace plansat {

enum class Algorithm {
    BreadthFirstSearch,
    UniformCostSearch,
    TextbookSearch,  ///< the one that the options name
    GreedySearch,
    CheapestPlanSearch,
    ReferenceSearch,  ///< the length-optimal search of a cross-check
    AnytimeSearch,
    NeighborhoodSearch,
    SubgoalSearch,
    IncrementalHorizons,
    InterleavedHorizons,
    RequestedFormula,  ///< the encoding, horizons and solver that the options name
};

struct EngineConfiguration {
    Algorithm algorithm = Algorithm::GreedySearch;
    const EncodingDefinition* encoding = nullptr;              ///< null for a forward search
    std::vector<GreedyConfiguration> greedy_configurations{};  ///< empty for all
    double step_search_weight = 0;                             ///< see `SatOptions`
    bool restarts = false;  ///< solves again with a new seed after each plan
    bool proves_unsolvability_only = false;
    double weight = 1;        ///< among the engines of its thread
    double memory_share = 1;  ///< of the memory budget
    Work start_delay_per_operator = 0;
    Work work_limit = INT64_MAX;
};

struct PhaseConfiguration {
    /// One thread each. With too few threads, the last ones share one.
    std::vector<EngineConfiguration> engines{};
    /// Repeated in this order on any further threads, each with a seed of its own. They divide their memory
    /// shares.
    std::vector<EngineConfiguration> extra_engines{};
    /// Shares the thread of the last engine.
    std::optional<EngineConfiguration> background_engine{};
};

/// The phases that run one after the other, until one finds a plan or proves that there is none.
std::vector<PhaseConfiguration> select_solving_phases(const SolverConfiguration& configuration,
                                                      const Task& task);

/// The phase that follows the first plan of an anytime run.
PhaseConfiguration select_improving_phase(const SolverConfiguration& configuration, const Task& task);

}  // namespace plansat
