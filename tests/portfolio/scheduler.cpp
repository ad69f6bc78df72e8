#include <barrier>
#include <set>

#include <doctest/doctest.h>

#include "portfolio/cross_check.hpp"
#include "portfolio/portfolio_builder.hpp"
#include "shared/load.hpp"

namespace plansat::test {
namespace {

/// Uses up each slice, and calls `finish` once it has spent `total_work`.
class FakeEngine final : public Engine {
public:
    FakeEngine(Work total_work, std::function<SearchStatus()> finish)
        : total_work_(total_work), finish_(std::move(finish)) {}

    SearchStatus run(Work slice) override {
        add_work(slice);
        return get_work() < total_work_ ? SearchStatus::Running : finish_();
    }

private:
    Work total_work_;
    std::function<SearchStatus()> finish_;
};

ScheduledEngine make_fake_engine(Work milliseconds, const std::function<SearchStatus()>& finish,
                                 double weight = 1) {
    return {.engine = std::make_unique<FakeEngine>(milliseconds * work_per_millisecond, finish),
            .account = {.weight = weight}};
}

SchedulerAction stop_at_first_plan(ScheduledEngine& /*engine*/, SearchStatus status) {
    if (status == SearchStatus::Running) return SchedulerAction::Continue;
    return status == SearchStatus::Solved ? SchedulerAction::StopAll : SchedulerAction::RemoveEngine;
}

TEST_CASE("the engines of a thread get work by their weights, and one that gives up is removed") {
    PortfolioPhase phase(1);
    phase[0].push_back(make_fake_engine(3000, [] { return SearchStatus::Solved; }, 3));
    phase[0].push_back(make_fake_engine(9000, [] { return SearchStatus::Solved; }));
    phase[0].push_back(make_fake_engine(1, [] { return SearchStatus::UnsolvedIncomplete; }));
    run_portfolio(phase, stop_at_first_plan);
    REQUIRE(phase[0].size() == 2);
    CHECK(phase[0][1].engine->get_work() / work_per_millisecond == doctest::Approx(1000).epsilon(0.2));
}

TEST_CASE("an exception on one thread stops the others, and reaches the caller") {
    PortfolioPhase phase(2);
    phase[0].push_back(make_fake_engine(1'000'000'000'000, [] { return SearchStatus::UnsolvedIncomplete; }));
    phase[1].push_back(
        make_fake_engine(5, []() -> SearchStatus { throw Exception(ErrorKind::Internal, "broken"); }));
    CHECK_THROWS_WITH(run_portfolio(phase, stop_at_first_plan), "broken");
}

TEST_CASE("each of more threads than cores runs an engine, and their callbacks overlap") {
    constexpr int thread_count = 9;
    const Input input = make_gripper_input(40);
    const Task task = ground_input(input);
    for (const auto& engine : engine_choices) {
        for (const bool is_improving : {false, true}) {
            CAPTURE(std::string(engine.name));
            const SolverConfiguration configuration{.engine = engine.value, .thread_count = thread_count};
            Analyses analyses(task);
            SolveProgress progress;
            SharedIncumbent incumbent;
            const PortfolioBuilder builder{input, task, analyses, configuration, progress, incumbent};
            PortfolioPhase phase =
                builder.build_phase(is_improving ? select_improving_phase(configuration, task)
                                                 : select_solving_phases(configuration, task).back());
            REQUIRE(phase.size() == thread_count);
            std::barrier all_in_callback(thread_count);
            std::atomic<int> callback_count = 0;
            run_portfolio(phase, [&](ScheduledEngine&, SearchStatus) {
                ++callback_count;
                all_in_callback.arrive_and_wait();
                return SchedulerAction::StopAll;
            });
            CHECK(callback_count == thread_count);
        }
    }
}

TEST_CASE("a cross-check rejects each claim that the shortest length contradicts") {
    SolveResult sat{.plan = Plan{.actions = {"(a)", "(b)", "(c)"}, .steps = {0, 1, 2}},
                    .horizons = {{1, SatResult::Unsat}}};
    CHECK_NOTHROW(compare_with_search(sat, 2));
    CHECK_THROWS_AS(compare_with_search(sat, 1), Exception);
    CHECK_THROWS_AS(compare_with_search(sat, 4), Exception);
    CHECK_THROWS_AS(compare_with_search(sat, std::nullopt), Exception);
    sat.proven.steps = true;
    CHECK_THROWS_AS(compare_with_search(sat, 2), Exception);
    CHECK_NOTHROW(compare_with_search(sat, 3));
    sat.status = Status::Unsolvable;
    CHECK_THROWS_AS(compare_with_search(sat, 3), Exception);
}

}  // namespace
}  // namespace plansat::test
