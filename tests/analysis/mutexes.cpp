#include <doctest/doctest.h>

#include "analysis/h2.hpp"
#include "analysis/planning_graph.hpp"
#include "shared/load.hpp"
#include "shared/random_task.hpp"

namespace plansat::test {
namespace {

TEST_CASE("no reachable state holds an h2 mutex, whatever the budget") {
    int mutex_count = 0;
    int unfinished_count = 0;
    for (std::uint64_t seed = 0; seed < 192; ++seed) {
        const Task task = make_random_task(seed, make_mixed_features(seed));
        const std::optional<Mutexes> mutexes =
            Mutexes::compute(task, seed % 3 == 0 ? 200 : work_per_millisecond);
        unfinished_count += mutexes ? 0 : 1;
        if (!mutexes) continue;
        const std::vector<State> states = compute_reachable_states(task);
        for (const Literal a : task.get_literals()) {
            for (const Literal b : task.get_literals()) {
                if (!mutexes->are_mutex(a, b)) continue;
                mutex_count += a.get_fact() != b.get_fact() ? 1 : 0;
                CHECK(std::ranges::none_of(
                    states, [&](const State& state) { return state.holds(a) && state.holds(b); }));
            }
        }
    }
    CHECK(mutex_count > 100);
    CHECK(unfinished_count > 10);
}

TEST_CASE("the planning graph of Gripper first admits the goal at layer 3") {
    const Task task = load_example_task("gripper/two-balls.pddl");
    PlanningGraph graph(task);
    CHECK(!graph.get_layer(2).admits(task.goal));
    CHECK(graph.get_layer(3).admits(task.goal));
    CHECK(!graph.has_levelled_off(2));
    CHECK(graph.has_levelled_off(10));
}

}  // namespace
}  // namespace plansat::test
