#include "plan_optimization/neighborhood_search.hpp"

#include "shared/load.hpp"
#include "shared/random_task.hpp"
#include "shared/run_search.hpp"

namespace plansat::test {

TEST_CASE("neighborhood search returns valid plans of decreasing cost, and mostly reaches the optimum") {
    int task_count = 0;
    int optimal_count = 0;
    for (std::uint64_t seed = 0; seed < 256; ++seed) {
        INFO(seed);
        const Task task = make_random_task(seed, make_mixed_features(seed));
        const std::optional<std::vector<OpId>> random_ops = find_random_plan(task, seed);
        if (!random_ops || random_ops->empty()) continue;
        Cost cost = get_cost(task, *random_ops);
        const auto search = make_neighborhood_search(task);
        search->receive_plan(*random_ops);
        while (search->run(work_per_millisecond / 2) == SearchStatus::Solved) {
            REQUIRE(Simulator(task).achieves(task.initial, search->get_plan().ops, task.goal));
            CHECK(get_cost(task, search->get_plan().ops) < cost);
            cost = get_cost(task, search->get_plan().ops);
        }
        ++task_count;
        optimal_count += cost == search_exhaustively(task).value().cost ? 1 : 0;
    }
    CHECK(optimal_count > task_count * 3 / 4);
}

TEST_CASE("neighborhood search without a plan returns UnsolvedIncomplete") {
    const Task task = load_example_task("gripper/two-balls.pddl");
    CHECK(run_search(task, *make_neighborhood_search(task)) == SearchStatus::UnsolvedIncomplete);
}

}  // namespace plansat::test
