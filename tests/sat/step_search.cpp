// The search over steps, and the queue through which it and the solvers decide horizons together.

#include "search/step_search.hpp"

#include <ranges>

#include <doctest/doctest.h>

#include "shared/random_task.hpp"
#include "shared/random_transport.hpp"
#include "shared/sat.hpp"

namespace plansat::test {
namespace {

/// Returns whether the task has a plan.
bool check_step_count(const Task& task) {
    const std::optional<Optimum> optimum = search_exhaustively(task);
    const std::optional<int> expected =
        optimum ? find_first_horizon(task, {}, static_cast<int>(optimum->length)) : std::nullopt;
    Analyses analyses(task);
    for (const StepHeuristicKind kind : {StepHeuristicKind::Informed, StepHeuristicKind::Blind}) {
        const auto search = make_step_search(analyses, kind, {});
        if (!search) continue;
        REQUIRE(run_to_end(*search) == (expected ? SearchStatus::Solved : SearchStatus::Unsolvable));
        if (expected) CHECK(search->get_lower_bound() == *expected);
    }
    if (!expected) return false;
    for (const double weight : {1.0, 1e9}) {
        std::vector<HorizonReport> reports;
        const auto engine = make_incremental_horizon_search(
            analyses, {}, {.step_search_weight = weight, .on_horizon = [&](const HorizonReport& report) {
                               reports.push_back(report);
                           }});
        REQUIRE(run_to_end(*engine) == SearchStatus::Solved);
        CHECK(is_plan(task, engine->get_plan()));
        CHECK(engine->get_proven().steps);
        REQUIRE(std::ssize(reports) == *expected + 1);
        for (const auto [horizon, report] : std::views::enumerate(reports)) {
            CHECK(report.horizon == horizon);
            CHECK((report.result == SatResult::Sat) == (horizon == *expected));
        }
    }
    return true;
}

TEST_CASE("the search over steps finds the first horizon of the plain formula") {
    int solved_count = 0;
    for (std::uint64_t seed = 0; seed < 256; ++seed) {
        CAPTURE(seed);
        solved_count += check_step_count(make_random_task(seed, make_mixed_features(seed))) ? 1 : 0;
        if (seed < 32) solved_count += check_step_count(make_random_transport_task(seed)) ? 1 : 0;
    }
    CHECK(solved_count > 150);
}

TEST_CASE("a horizon queue reports results in order, whatever order they arrive in") {
    std::vector<std::pair<int, SatResult>> reports;
    HorizonQueue queue(
        {}, [&](const HorizonReport& report) { reports.emplace_back(report.horizon, report.result); });
    const auto make_report = [](int horizon) {
        return HorizonReport{.horizon = horizon, .result = SatResult::Unsat};
    };
    for (int expected = 0; expected < 4; ++expected) CHECK(queue.claim_horizon(3) == expected);
    CHECK(queue.claim_horizon(3) == 0);

    queue.add_result({.horizon = 3, .result = SatResult::Sat}, {{OpId(3)}}, make_report);
    CHECK(queue.get_status() == SearchStatus::Running);
    CHECK(reports.empty());
    queue.add_result(make_report(1), {}, make_report);
    CHECK(!queue.is_open(0));
    CHECK(queue.is_open(2));
    queue.add_result({.horizon = 2, .result = SatResult::Sat}, {{OpId(2)}}, make_report);

    REQUIRE(queue.get_status() == SearchStatus::Solved);
    CHECK(queue.get_plan().ops == std::vector{OpId(2)});
    CHECK(reports == std::vector<std::pair<int, SatResult>>{
                         {0, SatResult::Unsat}, {1, SatResult::Unsat}, {2, SatResult::Sat}});
}

}  // namespace
}  // namespace plansat::test
