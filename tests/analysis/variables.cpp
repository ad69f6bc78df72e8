#include "analysis/variables.hpp"

#include <algorithm>

#include <doctest/doctest.h>

#include "shared/load.hpp"
#include "shared/random_task.hpp"

namespace plansat::test {

TEST_CASE("ferry and logistics have the course's SAS+ sizes") {
    const Task ferry = load_example_task("ferry/three-cars.pddl");
    CHECK(find_variables(ferry).size() == 5);
    CHECK(find_variables(ferry, Grouping::Plain).size() == 5);
    CHECK(ferry.operators.size() == 14);
    const Task logistics = load_example_task("logistics/two-parcels.pddl");
    const Variables variables = find_variables(logistics);
    CHECK(variables.size() == 3);
    CHECK(!std::ranges::contains(variables.has_none, 1));
    CHECK(logistics.operators.size() == 10);
}

TEST_CASE("each variable has exactly one value in each reachable state") {
    for (std::uint64_t seed = 0; seed < 320; ++seed) {
        CAPTURE(seed);
        RandomTaskOptions options = make_mixed_features(seed);
        options.mutex_groups = true;
        const Task task = make_random_task(seed, options);
        const Variables variables = find_variables(task, seed % 3 == 0 ? Grouping::Plain : Grouping::Compact);
        REQUIRE(variables.facts.get_values().size() == options.facts);
        for (const State& state : compute_reachable_states(task)) {
            for (const VarId variable : variables.get_ids()) {
                const std::span<const FactId> facts = variables.facts[variable];
                const auto count =
                    std::ranges::count_if(facts, [&](FactId fact) { return state.holds(fact); });
                REQUIRE((count == 1 || (count == 0 && variables.has_none[variable])));
            }
        }
    }
}

}  // namespace plansat::test
