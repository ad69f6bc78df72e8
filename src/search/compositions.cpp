#include "search/compositions.hpp"

#include "heuristics/incremental_landmark_cut.hpp"
#include "heuristics/lama_evaluator.hpp"
#include "heuristics/novelty_evaluator.hpp"
#include "search/alternation_open_list.hpp"
#include "search/eager_search.hpp"
#include "search/ground_state_space.hpp"
#include "search/lazy_search.hpp"
#include "search/optimal_search.hpp"
#include "search/orbits.hpp"
#include "search/stubborn_sets.hpp"
#include "search/type_based_exploration.hpp"

namespace plansat {
namespace {

/// Keeps the offsets of the cut arrays within 32 bits.
constexpr std::size_t max_stored_cut_bytes = std::size_t{1} << 30U;

/// Constructs the `Algorithm` whose template arguments are deduced from `components`.
template <template <class...> class Algorithm, class... Components>
auto compose_search(Components&&... components) {
    using Search = decltype(Algorithm(std::forward<Components>(components)...));
    return std::make_unique<Search>(std::forward<Components>(components)...);
}

/// An estimate of the work to allocate the components of one greedy search.
Work estimate_component_work(const SearchModel& model) { return model.get_setup_work() / 8; }

NoveltyTable make_novelty_table(const SearchModel& model, SearchSettings settings) {
    return {model.task, settings.memory_budget / 4};
}

/// `wrap_evaluator` turns the `LamaEvaluator` into the evaluator of the search.
auto make_lazy_search(const SharedModel& model, SearchParameters parameters, std::uint32_t seed,
                      auto wrap_evaluator, auto open, auto macros, LazySearchOptions options = {}) {
    RandomNumberGenerator random(seed);
    auto evaluator =
        wrap_evaluator(LamaEvaluator(model->relaxed, model->get_landmark_counter(), parameters.costs,
                                     parameters.randomizes_costs ? &random : nullptr));
    options.orders_operators_by_cost = parameters.costs == CostType::Task && !model->task.has_unit_costs();
    options.setup_work = estimate_component_work(*model);
    return compose_search<LazySearch>(GroundStateSpace(model), std::move(evaluator), std::move(open),
                                      DeadEndPruning(model->dead_ends), std::move(macros), random, options);
}

/// A `wrap_evaluator` that adds the novelty within the partitions of `get_partition`.
auto add_novelty(const SearchModel& model, SearchSettings settings, auto get_partition) {
    return [&model, settings, get_partition](LamaEvaluator inner) {
        return NoveltyEvaluator(std::move(inner), get_partition, make_novelty_table(model, settings));
    };
}

/// For each heuristic, one queue of all operators and one of preferred operators.
auto make_lama_queues(auto ff_key, auto landmark_key, auto preferred_landmark_key) {
    return AlternationOpenList(
        QueueDefinition{.get_key = ff_key},
        QueueDefinition{.get_key = ff_key, .operators = OperatorSet::Preferred},
        QueueDefinition{.get_key = landmark_key},
        QueueDefinition{.get_key = preferred_landmark_key, .operators = OperatorSet::Preferred});
}

constexpr auto get_ff_key = [](Cost, const LamaEstimate& h) { return RankKey(h.ff, 0); };
constexpr auto get_landmark_key = [](Cost, const LamaEstimate& h) { return RankKey(h.landmark_count, 0); };

auto make_novelty_search_with_macros(const SharedModel& model, SearchParameters parameters,
                                     SearchSettings settings, auto macros) {
    const auto get_partition = [](const LamaEstimate& h) {
        return NoveltyTable::make_partition_key(h.landmark_count,
                                                static_cast<std::uint32_t>(h.relaxed_plan.size()));
    };
    const auto ff_key = [](Cost, const auto& h) {
        return RankKey(pack_ranks(h.novelty, h.ff), h.landmark_count);
    };
    const auto landmark_key = [](Cost, const auto& h) {
        return RankKey(pack_ranks(h.novelty, h.landmark_count), h.ff);
    };
    return make_lazy_search(model, parameters, settings.seed, add_novelty(*model, settings, get_partition),
                            make_lama_queues(ff_key, landmark_key, landmark_key), std::move(macros));
}

}  // namespace

std::unique_ptr<BoundedSearch> make_lama_search(const SharedModel& model, SearchParameters parameters,
                                                SearchSettings settings) {
    return make_lazy_search(model, parameters, settings.seed, std::identity(),
                            make_lama_queues(get_ff_key, get_landmark_key, get_landmark_key), NoMacros());
}

std::unique_ptr<BoundedSearch> make_weighted_search(const SharedModel& model, int weight,
                                                    SearchSettings settings) {
    // Saturation changes only the order: the search proves its bound by exhaustion.
    const auto compute_f = [weight, divisor = model->relaxed.cost_divisor](Cost g, RelaxedCost h) {
        return static_cast<RelaxedCost>(
            std::min<Cost>(g / divisor + Cost{weight} * h, infinite_relaxed_cost));
    };
    const auto ff_key = [=](Cost g, const LamaEstimate& h) { return RankKey(compute_f(g, h.ff), h.ff); };
    const auto landmark_key = [=](Cost g, const LamaEstimate& h) {
        return RankKey(compute_f(g, h.landmark_cost), h.landmark_count);
    };
    return make_lazy_search(model, {.costs = CostType::Task}, settings.seed, std::identity(),
                            make_lama_queues(ff_key, landmark_key, landmark_key), NoMacros(),
                            {.reopens_states = true});
}

std::unique_ptr<RestartableSearch> make_novelty_search(const SharedModel& model, SearchParameters parameters,
                                                       SearchSettings settings) {
    return make_novelty_search_with_macros(model, parameters, settings, NoMacros());
}

std::unique_ptr<RestartableSearch> make_lookahead_search(const SharedModel& model,
                                                         SearchParameters parameters,
                                                         SearchSettings settings) {
    return make_novelty_search_with_macros(model, parameters, settings, LookaheadMacros(model->relaxed));
}

std::unique_ptr<RestartableSearch> make_type_based_search(const SharedModel& model,
                                                          SearchParameters parameters,
                                                          SearchSettings settings) {
    const auto get_partition = [](const LamaEstimate& h) {
        return NoveltyTable::make_partition_key(h.landmark_count, 0);
    };
    const auto novelty_key = [](Cost, const auto& h) { return RankKey(h.novelty, h.landmark_count); };
    const auto get_type = [](Cost g, const LamaEstimate& h) { return CostKey(h.ff, g); };
    return make_lazy_search(
        model, parameters, settings.seed, add_novelty(*model, settings, get_partition),
        TypeBasedExploration(make_lama_queues(get_ff_key, novelty_key, get_landmark_key), get_type),
        NoMacros());
}

std::unique_ptr<RestartableSearch> make_width_search(const SharedModel& model, SearchParameters parameters,
                                                     SearchSettings settings) {
    WidthEvaluator evaluator(model->relaxed, model->get_landmark_counter(), parameters.ranking,
                             make_novelty_table(*model, settings));
    return compose_search<EagerSearch>(GroundStateSpace(model), std::move(evaluator),
                                       DeadEndPruning(model->dead_ends), settings.seed,
                                       estimate_component_work(*model));
}

std::unique_ptr<BoundedSearch> make_lmcut_search(const SharedModel& model, CostType costs,
                                                 std::size_t memory_budget) {
    const Task& task = model->task;
    return compose_search<OptimalSearch>(
        GroundStateSpace(model, costs),
        IncrementalLmCut(model->relaxed, costs, std::min(memory_budget / 8, max_stored_cut_bytes)),
        CombinedPruning(DeadEndPruning(model->dead_ends), StubbornSets(*model), Orbits(task)),
        OptimalSearchReporting{
            .guarantees = get_optimality_guarantees(task, costs),
            .cost_factor = costs == CostType::Unit ? get_unit_cost(task.cost_decimals) : 1});
}

}  // namespace plansat
