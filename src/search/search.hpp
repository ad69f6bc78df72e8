// The forward search engines. Each supports negative conditions, conditional effects and derived facts, and
// is repeatable on one thread. The `Analyses` or `Task` must outlive the engine.
#pragma once

#include <memory>
#include <vector>

#include "analysis/analyses.hpp"
#include "heuristics/cost_type.hpp"
#include "heuristics/heuristics.hpp"
#include "search/options.hpp"
#include "task/engine.hpp"

namespace plansat {

/// One search in its textbook form. `SearchKind::Bfs` ignores `heuristic`.
std::unique_ptr<Engine> make_textbook_search(Analyses& analyses, SearchKind search,
                                             const HeuristicDefinition* heuristic, SearchLimits limits = {});
/// The same for a task whose analyses no other engine shares.
std::unique_ptr<Engine> make_textbook_search(const Task& task, SearchKind search,
                                             const HeuristicDefinition* heuristic, SearchLimits limits = {});

enum class GreedyConfiguration { Lookahead, TypeBased, Bfws, RandomizedCosts };

/// Satisficing search that shares its work equally among `configurations`, or among all four if that is
/// empty. It is complete for every selection. `Lookahead` also searches from a plan prefix passed to
/// `receive_plan`.
std::unique_ptr<Engine> make_greedy_search(Analyses& analyses, SearchSettings settings = {},
                                           const std::vector<GreedyConfiguration>& configurations = {});

/// Finds a cheapest plan, or with `CostType::Unit` a shortest one.
std::unique_ptr<Engine> make_optimal_search(Analyses& analyses, CostType costs = CostType::Task,
                                            SearchSettings settings = {});

/// Can be run again after `Solved`: each plan is cheaper than all that it has found or received. It ends with
/// `NoPlanWithinBound` once it has proven that no plan is cheaper.
std::unique_ptr<Engine> make_anytime_search(Analyses& analyses, SearchSettings settings = {});

}  // namespace plansat
