// The expected figures are the course's.
#include "shared/load.hpp"
#include "shared/run_search.hpp"

namespace plansat::test {
namespace {

TEST_CASE("every search solves the course's tasks, and the optimal ones at the shortest length") {
    const std::vector<std::pair<std::string, std::size_t>> shortest_lengths{
        {"blocks/tower.pddl", 4},
        {"blocks/reverse.pddl", 8},
        {"blocks/pair.pddl", 2},
        {"hanoi/three-disks.pddl", 7},
        {"hanoi/four-disks.pddl", 15},
        {"gripper/two-balls.pddl", 5},
        {"piggy-bank/save-three.pddl", 3},
        {"ferry/three-cars.pddl", 11},
        {"logistics/two-parcels.pddl", 5},
        {"missionaries.json", 5},
        {"missionaries/three-and-three.pddl", 9},
        {"missionaries-classic/three-and-three.pddl", 11}};
    for (const auto& entry : shortest_lengths) {
        INFO(entry.first);
        const Task task = load_example_task(entry.first);
        Analyses analyses(task);
        for (const Choice<SearchKind>& search : search_choices) {
            for (const Choice<const HeuristicDefinition*>& heuristic : heuristic_choices) {
                const auto engine = make_textbook_search(analyses, search.value, heuristic.value);
                REQUIRE(run_search(task, *engine) == SearchStatus::Solved);
                const bool is_admissible =
                    heuristic.name == "blind" || heuristic.name == "hmax" || heuristic.name == "lmcut";
                const bool optimal = search.name == "bfs" || (search.name == "astar" && is_admissible);
                CHECK(engine->get_proven().length == optimal);
                CHECK(engine->get_proven().cost == optimal);
                if (optimal) CHECK(engine->get_plan().ops.size() == entry.second);
            }
        }
        const auto optimal = make_optimal_search(analyses);
        REQUIRE(run_search(task, *optimal) == SearchStatus::Solved);
        CHECK(optimal->get_plan().ops.size() == entry.second);
        CHECK(run_search(task, *make_greedy_search(analyses)) == SearchStatus::Solved);
    }
}

TEST_CASE("eight disks take 255 moves") {
    const Task task = load_example_task("hanoi/eight-disks.pddl");
    Analyses analyses(task);
    for (const auto& engine :
         {make_textbook_search(task, SearchKind::Bfs, &blind_heuristic), make_optimal_search(analyses)}) {
        REQUIRE(run_search(task, *engine) == SearchStatus::Solved);
        CHECK(engine->get_plan().ops.size() == 255);
    }
}

TEST_CASE("each heuristic has the expected value in the ferry's initial state") {
    const Task task = load_example_task("ferry/three-cars.pddl");
    CHECK(evaluate_initial_state(task, &blind_heuristic) == 1);
    CHECK(evaluate_initial_state(task, &goalcount_heuristic) == 3);
    CHECK(evaluate_initial_state(task, &hmax_heuristic) == 2);
    CHECK(evaluate_initial_state(task, &hadd_heuristic) == 9);
    CHECK(evaluate_initial_state(task, &ff_heuristic) == 7);
    CHECK(evaluate_initial_state(task, &lmcut_heuristic) == 7);
}

TEST_CASE("a node limit is kept exactly, and is no proof") {
    const Task task = load_example_task("hanoi/four-disks.pddl");
    for (const Choice<SearchKind>& search : search_choices) {
        const auto engine = make_textbook_search(task, search.value, &ff_heuristic, {.max_nodes = 5});
        CHECK(run_search(task, *engine) == SearchStatus::UnsolvedIncomplete);
        CHECK(engine->get_counts().value().expanded == 5);
    }
}

TEST_CASE("hill-climbing ends unsolved where a probe would exceed the depth limit") {
    // The first goal needs three actions: board, sail, leave. Each later one needs four.
    const Task task = load_example_task("ferry/three-cars.pddl");
    const auto run_with_max_depth = [&](int depth) {
        return run_search(
            task, *make_textbook_search(task, SearchKind::Ehc, &goalcount_heuristic, {.max_depth = depth}));
    };
    CHECK(run_with_max_depth(3) == SearchStatus::UnsolvedIncomplete);
    CHECK(run_with_max_depth(4) == SearchStatus::Solved);
}

}  // namespace
}  // namespace plansat::test
