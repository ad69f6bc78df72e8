// Each search against an exhaustive one, on random tasks with every mix of features.
#include <thread>

#include "heuristics/path_independent_evaluator.hpp"
#include "search/compositions.hpp"
#include "search/ground_state_space.hpp"
#include "search/optimal_search.hpp"
#include "search/orbits.hpp"
#include "search/stubborn_sets.hpp"
#include "shared/load.hpp"
#include "shared/random_task.hpp"
#include "shared/run_search.hpp"

namespace plansat::test {
namespace {

/// Checks the status, and whatever the engine claims to have proven.
void check_result(const Task& task, const std::optional<Optimum>& optimum, Engine& engine) {
    const SearchStatus status = run_search(task, engine);
    REQUIRE(status == (optimum ? SearchStatus::Solved : SearchStatus::Unsolvable));
    if (engine.get_proven().cost) CHECK(get_cost(task, engine.get_plan().ops) == optimum.value().cost);
    if (engine.get_proven().length) CHECK(engine.get_plan().ops.size() == optimum.value().length);
}

Task make_larger_task(std::uint64_t seed) {
    RandomTaskOptions options = make_mixed_features(seed);
    options.facts = 11;
    options.operators = 22;
    return make_random_task(seed, options);
}

TEST_CASE("the textbook searches are complete, and their claims are true") {
    for (std::uint64_t seed = 0; seed < 256; ++seed) {
        INFO(seed);
        const Task task = make_larger_task(seed);
        const std::optional<Optimum> optimum = search_exhaustively(task);
        for (const Choice<SearchKind>& search : search_choices) {
            for (const Choice<const HeuristicDefinition*>& heuristic : heuristic_choices) {
                check_result(task, optimum, *make_textbook_search(task, search.value, heuristic.value));
            }
        }
    }
}

TEST_CASE("optimal search finds the cheapest and the shortest plan, with little memory too") {
    for (std::uint64_t seed = 0; seed < 1024; ++seed) {
        INFO(seed);
        const Task task = make_larger_task(seed);
        const std::optional<Optimum> optimum = search_exhaustively(task);
        Analyses analyses(task);
        const auto cheapest = make_optimal_search(analyses, CostType::Task,
                                                  {.memory_budget = seed % 3 == 0 ? 400U : 1U << 30U});
        const auto shortest = make_optimal_search(analyses, CostType::Unit);
        check_result(task, optimum, *cheapest);
        check_result(task, optimum, *shortest);
        CHECK(cheapest->get_proven().cost == optimum.has_value());
        CHECK(shortest->get_proven().length == optimum.has_value());
    }
}

TEST_CASE("optimal search finds a cheapest plan with every admissible heuristic") {
    for (std::uint64_t seed = 0; seed < 128; ++seed) {
        INFO(seed);
        const Task task = make_larger_task(seed);
        const std::optional<Optimum> optimum = search_exhaustively(task);
        Analyses analyses(task);
        const SharedModel model = get_shared_model(analyses);
        for (const Choice<const HeuristicDefinition*>& heuristic : heuristic_choices) {
            if (!heuristic.value->is_admissible) continue;
            OptimalSearch search(
                GroundStateSpace(model), PathIndependentEvaluator(heuristic.value->make(model->relaxed)),
                CombinedPruning(StubbornSets(*model), Orbits(task)), {.guarantees = {.cost = true}});
            check_result(task, optimum, search);
        }
    }
}

constexpr std::array greedy_configurations{GreedyConfiguration::Lookahead, GreedyConfiguration::TypeBased,
                                           GreedyConfiguration::Bfws, GreedyConfiguration::RandomizedCosts};

TEST_CASE("each greedy search is complete, with and without dead-end pruning") {
    for (std::uint32_t seed = 0; seed < 256; ++seed) {
        INFO(seed);
        const Task task = make_larger_task(seed);
        const std::optional<Optimum> optimum = search_exhaustively(task);
        Analyses analyses(task);
        Work work = 0;
        const SharedModel model = get_shared_model(
            analyses, analyses.find_dead_ends(seed % 3 == 0 ? 0 : work_per_millisecond, work));
        const SearchParameters parameters{.costs = CostType::Task, .randomizes_costs = seed % 2 == 0};
        for (const auto make_search :
             {make_lookahead_search, make_type_based_search, make_width_search, make_novelty_search}) {
            check_result(task, optimum, *make_search(model, parameters, {.seed = seed}));
        }
        check_result(task, optimum, *make_greedy_search(analyses, {.seed = seed}));
    }
}

TEST_CASE("a single greedy configuration solves a task that exceeds its memory budget") {
    const Task task = load_example_task("hanoi/eight-disks.pddl");
    Analyses analyses(task);
    for (const GreedyConfiguration configuration : greedy_configurations) {
        CHECK(run_search(task, *make_greedy_search(analyses, {.memory_budget = 6'000}, {configuration})) ==
              SearchStatus::Solved);
    }
}

TEST_CASE("greedy engines on several threads share one Analyses") {
    const Task task = load_example_task("hanoi/eight-disks.pddl");
    Analyses analyses(task);
    std::vector<std::jthread> threads;
    threads.reserve(greedy_configurations.size());
    for (const GreedyConfiguration configuration : greedy_configurations) {
        threads.emplace_back([&, configuration] {
            CHECK(run_search(task, *make_greedy_search(analyses, {.seed = 1}, {configuration})) ==
                  SearchStatus::Solved);
        });
    }
}

TEST_CASE("h^2 is retried only with a larger budget, and its result and the model are shared") {
    const Task task = load_example_task("hanoi/four-disks.pddl");
    Analyses analyses(task);
    Work work = 0;
    CHECK(!analyses.find_dead_ends(10, work));
    CHECK(!analyses.find_dead_ends(10, work));
    CHECK(work == 10);

    const auto dead_ends = analyses.find_dead_ends(10 * work_per_millisecond, work);
    REQUIRE(dead_ends);
    const Work total_work = work;
    CHECK(total_work == 10 + analyses.get_mutex_work() + dead_ends->get_work());
    CHECK(analyses.find_dead_ends(100 * work_per_millisecond, work) == dead_ends);
    CHECK(work == total_work);

    const SharedModel model = get_shared_model(analyses);
    CHECK(get_shared_model(analyses) == model);
    CHECK(get_shared_model(analyses, dead_ends) != model);
    CHECK(&model->relaxed == &analyses.get_relaxed_task());
}

TEST_CASE("anytime search improves to a cheapest plan, and then proves the bound") {
    for (std::uint64_t seed = 0; seed < 256; ++seed) {
        INFO(seed);
        const Task task = make_larger_task(seed);
        const std::optional<Optimum> optimum = search_exhaustively(task);
        Analyses analyses(task);
        Cost bound = unreachable;
        const auto engine = make_anytime_search(analyses);
        SearchStatus status = SearchStatus::Running;
        while ((status = run_search(task, *engine)) == SearchStatus::Solved) {
            CHECK(get_cost(task, engine->get_plan().ops) < bound);
            bound = get_cost(task, engine->get_plan().ops);
        }
        CHECK(status == (optimum ? SearchStatus::NoPlanWithinBound : SearchStatus::Unsolvable));
        if (!optimum) continue;
        CHECK(bound == optimum->cost);

        const auto tightened = make_anytime_search(analyses);
        tightened->receive_plan(engine->get_plan().ops);
        CHECK(run_search(task, *tightened) == SearchStatus::NoPlanWithinBound);
    }
}

TEST_CASE("costs past 64 bits stay exact") {
    for (std::uint64_t seed = 0; seed < 64; ++seed) {
        INFO(seed);
        Task task = make_random_task(seed, {.costs = true});
        for (const OpId op : task.operators.get_ids())
            task.operators[op].cost =
                (task.operators[op].cost << (seed % 2 == 0 ? 55 : 100)) + op.index() % 2;
        const std::optional<Optimum> optimum = search_exhaustively(task);
        Analyses analyses(task);
        check_result(task, optimum, *make_optimal_search(analyses));
        check_result(task, optimum, *make_greedy_search(analyses));
        for (const Choice<const HeuristicDefinition*>& heuristic : heuristic_choices) {
            check_result(task, optimum, *make_textbook_search(task, SearchKind::AStar, heuristic.value));
        }
    }
}

TEST_CASE("the length of the slices does not change the plan") {
    const Task task = load_example_task("hanoi/four-disks.pddl");
    Analyses first_analyses(task);
    Analyses second_analyses(task);
    const auto short_slices = make_greedy_search(first_analyses, {.seed = 7});
    const auto long_slices = make_greedy_search(second_analyses, {.seed = 7});
    run_search(task, *short_slices, 1);
    run_search(task, *long_slices, work_per_millisecond);
    CHECK(short_slices->get_plan().ops == long_slices->get_plan().ops);
    CHECK(short_slices->get_work() == long_slices->get_work());
}

TEST_CASE("lazy search continues from a received plan prefix") {
    const Task task = load_example_task("hanoi/eight-disks.pddl");
    const auto shortest = make_textbook_search(task, SearchKind::Bfs, &blind_heuristic);
    run_search(task, *shortest);
    Analyses analyses(task);
    const auto search = make_lama_search(get_shared_model(analyses), {}, {});
    search->receive_plan(std::span(shortest->get_plan().ops).first(254));
    CHECK(run_search(task, *search) == SearchStatus::Solved);
    CHECK(search->get_counts().value().expanded < 10);
}

}  // namespace
}  // namespace plansat::test
