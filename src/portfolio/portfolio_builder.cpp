#include "portfolio/portfolio_builder.hpp"

#include "plan_optimization/neighborhood_search.hpp"
#include "portfolio/exported_engine.hpp"
#include "portfolio/restarting_engine.hpp"
#include "util/exception.hpp"

namespace plansat {
namespace {

/// Far apart, since restarts count up from an engine's seed.
constexpr std::uint32_t seed_stride = 1'000'003;

}  // namespace

std::shared_ptr<HorizonQueue> PortfolioBuilder::make_horizon_queue() const {
    if (!configuration.horizons) return nullptr;
    return std::make_shared<HorizonQueue>(*configuration.horizons,
                                          std::bind_front(&SolveProgress::report_horizon, &progress));
}

PortfolioPhase PortfolioBuilder::build_phase(const PhaseConfiguration& phase) const {
    const auto thread_count = static_cast<std::size_t>(configuration.thread_count);
    PortfolioPhase schedules;
    for (const EngineConfiguration& engine : phase.engines) {
        if (schedules.size() < thread_count) schedules.emplace_back();
        schedules.back().push_back(schedule_engine(engine, configuration.seed));
    }
    if (phase.background_engine)
        schedules.back().push_back(schedule_engine(*phase.background_engine, configuration.seed));

    const std::size_t extra_count = phase.extra_engines.empty() ? 0 : thread_count - schedules.size();
    for (std::uint32_t index = 0; index < extra_count; ++index) {
        EngineConfiguration engine = phase.extra_engines[index % phase.extra_engines.size()];
        engine.memory_share /= static_cast<double>(extra_count);
        schedules.emplace_back().push_back(
            schedule_engine(engine, configuration.seed + (index + 1) * seed_stride));
    }
    return schedules;
}

ScheduledEngine PortfolioBuilder::schedule_engine(const EngineConfiguration& engine,
                                                  std::uint32_t seed) const {
    const Task& task = analyses.get_task();
    return {.engine = engine.restarts ? make_restarting_engine(
                                            task, configuration, seed,
                                            std::bind_front(&PortfolioBuilder::make_engine, this, engine))
                                      : make_engine(engine, seed),
            .kind = engine.encoding != nullptr ? EngineKind::Sat : EngineKind::Search,
            .encoding = engine.encoding,
            .account = {.weight = engine.weight,
                        .start_delay =
                            engine.start_delay_per_operator * static_cast<Work>(task.operators.size())},
            .work_limit = engine.work_limit,
            .proves_unsolvability_only = engine.proves_unsolvability_only};
}

std::unique_ptr<Engine> PortfolioBuilder::make_engine(const EngineConfiguration& engine,
                                                      std::uint32_t seed) const {
    const auto memory =
        static_cast<std::size_t>(engine.memory_share * static_cast<double>(configuration.memory_budget));
    const SearchSettings settings{.seed = seed, .memory_budget = memory};
    SatOptions sat{.encoding = engine.encoding,
                   .plain = configuration.plain,
                   .seed = seed,
                   .memory_budget = memory,
                   .queue = horizon_queue,
                   .step_search_weight = engine.step_search_weight};
    if (configuration.encoding != nullptr)
        sat.on_horizon = std::bind_front(&SolveProgress::report_horizon, &progress);
    const SearchLimits& limits = configuration.search_limits;

    switch (engine.algorithm) {
        case Algorithm::BreadthFirstSearch:
            return make_textbook_search(analyses, SearchKind::Bfs, &blind_heuristic);
        case Algorithm::UniformCostSearch:
            return make_textbook_search(analyses, SearchKind::AStar, &blind_heuristic);
        case Algorithm::TextbookSearch:
            return make_textbook_search(analyses, configuration.search.value(), configuration.heuristic,
                                        limits);
        case Algorithm::GreedySearch:
            return make_greedy_search(analyses, settings, engine.greedy_configurations);
        case Algorithm::CheapestPlanSearch: return make_optimal_search(analyses, CostType::Task, settings);
        case Algorithm::ReferenceSearch:
            return limits.max_nodes
                       ? make_textbook_search(analyses, SearchKind::Bfs, &blind_heuristic, limits)
                       : make_optimal_search(analyses, CostType::Unit, settings);
        case Algorithm::AnytimeSearch: return make_anytime_search(analyses, settings);
        case Algorithm::NeighborhoodSearch: return make_neighborhood_search(analyses.get_task(), seed);
        case Algorithm::SubgoalSearch:
            // Only greedy search takes a prefix; in an anytime phase the incumbent is a whole plan.
            if (configuration.engine == EngineKind::Auto && !engine.restarts)
                sat.on_progress = std::bind_front(&SharedIncumbent::publish_plan, &incumbent);
            return make_subgoal_search(analyses, std::move(sat));
        case Algorithm::IncrementalHorizons:
            return make_incremental_horizon_search(analyses, {}, std::move(sat));
        case Algorithm::InterleavedHorizons: return make_interleaved_horizon_search(analyses, std::move(sat));
        case Algorithm::RequestedFormula: break;
    }
    return make_formula_engine(std::move(sat));
}

std::unique_ptr<Engine> PortfolioBuilder::make_formula_engine(SatOptions options) const {
    if (configuration.optimal && !analyses.get_task().has_unit_costs()) {
        throw Exception(ErrorKind::Unsupported,
                        "--optimal with the SAT engine needs unit costs; --optimal alone, or with a single "
                        "--horizon N, takes any costs");
    }
    // Mutually exclusive goals need no solver: the built-in engine reports them at once.
    if ((configuration.proof_directory || !configuration.solver.empty()) && !analyses.find_goal_conflict()) {
        const auto make = configuration.proof_directory ? make_proving_engine : make_external_solver_engine;
        return make({input, whole_task, configuration, options.on_horizon});
    }
    options.is_only_engine = true;
    return configuration.horizons
               ? make_incremental_horizon_search(analyses, *configuration.horizons, std::move(options))
               : make_interleaved_horizon_search(analyses, std::move(options));
}

}  // namespace plansat
