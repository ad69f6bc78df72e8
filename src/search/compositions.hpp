// The searches that the engines run, each composed of an algorithm and its components.
#pragma once

#include <memory>

#include "heuristics/width_evaluator.hpp"
#include "search/options.hpp"
#include "search/restartable_search.hpp"
#include "search/search_model.hpp"

namespace plansat {

using SharedModel = std::shared_ptr<const SearchModel>;

struct SearchParameters {
    /// For h^FF. The task's costs give cheaper relaxed plans and wider plateaus.
    CostType costs = CostType::Unit;
    /// Whether h^FF multiplies each operator's cost by a random factor.
    bool randomizes_costs = false;
    /// For best-first width search.
    NoveltyRanking ranking = NoveltyRanking::FactsBeforePairs;
};

// The lazy searches alternate between h^FF and the landmark count, each with a queue of preferred operators.

/// LAMA's lazy greedy search (Richter and Westphal 2010).
std::unique_ptr<BoundedSearch> make_lama_search(const SharedModel& model, SearchParameters parameters,
                                                SearchSettings settings);
/// Lazy weighted A*, which reopens states.
std::unique_ptr<BoundedSearch> make_weighted_search(const SharedModel& model, int weight,
                                                    SearchSettings settings);
/// Lazy greedy search with novelty as the first key of all queues.
std::unique_ptr<RestartableSearch> make_novelty_search(const SharedModel& model, SearchParameters parameters,
                                                       SearchSettings settings);
/// The same with lookahead macros.
std::unique_ptr<RestartableSearch> make_lookahead_search(const SharedModel& model,
                                                         SearchParameters parameters,
                                                         SearchSettings settings);
/// Lazy greedy search with novelty in one queue (NOLAN: Corrêa and Seipp 2025), and type-based exploration.
std::unique_ptr<RestartableSearch> make_type_based_search(const SharedModel& model,
                                                          SearchParameters parameters,
                                                          SearchSettings settings);
/// Best-first width search.
std::unique_ptr<RestartableSearch> make_width_search(const SharedModel& model, SearchParameters parameters,
                                                     SearchSettings settings);
/// A* with incremental LM-cut, dead ends, stubborn sets and orbits.
std::unique_ptr<BoundedSearch> make_lmcut_search(const SharedModel& model, CostType costs,
                                                 std::size_t memory_budget);

}  // namespace plansat
