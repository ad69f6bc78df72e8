#include <set>

#include "api/fixtures.hpp"

namespace plansat::test {

TEST_CASE("on_plan receives each plan of a horizon, and the result has the first") {
    const Problem problem = load_example("missionaries.json");
    std::vector<std::string> plans;
    const SolveResult result =
        solve(problem, {.horizon = HorizonRange{5, 5},
                        .plans = all_plans,
                        .on_plan = [&](const Plan& plan) { plans.push_back(format_plan(plan, true)); }})
            .value();
    CHECK(result.status == Status::Solved);
    CHECK(result.enumeration.value().plan_count == 48);
    CHECK(result.enumeration.value().is_complete);
    CHECK(std::set(std::from_range, plans).size() == 48);
    CHECK(format_plan(result.plan.value(), true) == plans.front());
    CHECK(solve(problem, {.horizon = HorizonRange{5, 5}, .plans = 0}).error().kind == ErrorKind::Usage);
}

TEST_CASE("a stop request from on_plan ends the enumeration with that plan") {
    for (const std::uint64_t stop_count : {3U, 47U}) {
        std::stop_source stop_source;
        std::uint64_t plan_count = 0;
        const auto count_plan = [&](const Plan&) {
            if (++plan_count == stop_count) stop_source.request_stop();
        };
        const SolveResult result =
            solve(load_example("missionaries.json"),
                  {.horizon = HorizonRange{5, 5}, .plans = all_plans, .on_plan = count_plan},
                  stop_source.get_token())
                .value();
        CHECK(plan_count == stop_count);
        CHECK(result.status == Status::Solved);
        CHECK(result.stop_reason == Status::Interrupted);
        CHECK(result.enumeration.value().plan_count == stop_count);
        CHECK_FALSE(result.enumeration.value().is_complete);
    }
}

TEST_CASE("an exception from on_plan ends a worker that waits for it") {
    const SolveOptions options{.horizon = HorizonRange{20, 20},
                               .plans = all_plans,
                               .on_plan = [](const Plan&) { throw std::range_error("on_plan"); }};
    CHECK_THROWS_AS(std::ignore = solve(load_example("gripper/two-balls.pddl"), options), std::range_error);
}

}  // namespace plansat::test
