#include "search/textbook_search.hpp"

#include <utility>

#include "search/deferred_search.hpp"
#include "search/ground_state_space.hpp"
#include "search/search.hpp"

namespace plansat {
namespace {

std::unique_ptr<Engine> build_textbook_search(Analyses& analyses, SearchKind search,
                                              const HeuristicDefinition* heuristic, SearchLimits limits,
                                              Work& work) {
    const std::shared_ptr<const SearchModel> model = get_shared_model(analyses);
    work += model->get_setup_work();
    const auto build = [&]<template <class, class> class Algorithm>(Proven guarantees) {
        return std::make_unique<Algorithm<GroundStateSpace, Heuristic>>(
            GroundStateSpace(model), search == SearchKind::Bfs ? nullptr : heuristic->make(model->relaxed),
            limits, guarantees);
    };
    switch (search) {
        case SearchKind::Bfs:
            return build.operator()<BreadthFirstSearch>(
                get_optimality_guarantees(model->task, CostType::Unit));
        case SearchKind::AStar:
            return build.operator()<AStarSearch>(
                heuristic->is_admissible ? get_optimality_guarantees(model->task, CostType::Task) : Proven());
        case SearchKind::Gbfs: return build.operator()<GreedyBestFirstSearch>({});
        case SearchKind::Ehc: return build.operator()<EnforcedHillClimbing>({});
    }
    std::unreachable();
}

}  // namespace

std::unique_ptr<Engine> make_textbook_search(Analyses& analyses, SearchKind search,
                                             const HeuristicDefinition* heuristic, SearchLimits limits) {
    return std::make_unique<DeferredSearch>([=, &analyses](Work& work) {
        return build_textbook_search(analyses, search, heuristic, limits, work);
    });
}

std::unique_ptr<Engine> make_textbook_search(const Task& task, SearchKind search,
                                             const HeuristicDefinition* heuristic, SearchLimits limits) {
    // The factory owns the analyses, and outlives the search.
    return std::make_unique<DeferredSearch>([=, analyses = std::make_shared<Analyses>(task)](Work& work) {
        return build_textbook_search(*analyses, search, heuristic, limits, work);
    });
}

}  // namespace plansat
