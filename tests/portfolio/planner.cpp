// These run under ThreadSanitizer too.
#include "portfolio/planner.hpp"

#include <doctest/doctest.h>

#include "shared/load.hpp"
#include "shared/random_task.hpp"
#include "shared/random_transport.hpp"
#include "shared/sat.hpp"

namespace plansat::test {
namespace {

struct Solution {
    SolveResult result;
    std::vector<double> plan_costs;
};

Solution solve_input(const Input& input, const SolverConfiguration& configuration) {
    SolveProgress progress;
    run_planner(input, ground_input(input), configuration, progress);
    Solution solution{progress.get_snapshot().result, {}};
    for (const SolveProgress::Event& event : progress.wait_for_events({}, Clock::now())) {
        if (const auto* plan = std::get_if<Plan>(&event)) solution.plan_costs.push_back(plan->cost);
    }
    return solution;
}

Input make_ground_input(Task task) {
    Input input;
    input.ground = std::move(task);
    return input;
}

/// Copies of an operator change no plan's length or cost, and take a task past the size up to which a single
/// thread tries for a shortest plan first.
Task add_operator_copies(const Task& original) {
    Task task = original;
    auto names = std::make_shared<Names>(*original.names);
    task.names = names;
    while (task.operators.size() <= 4000) {
        for (const OpId op : original.operators.get_ids()) {
            task.add_operator(
                {names->add(std::format("copy{}", task.operators.size())), original.operators[op].cost},
                original.preconditions[op], original.effects[op]);
            for (const EffectId effect : original.get_conditional_effects(op))
                task.add_conditional_effect(original.effect_conditions[effect],
                                            original.conditional_effects[effect].result);
        }
    }
    return task;
}

TEST_CASE("small tasks get a shortest plan, and an anytime run a cheapest one") {
    for (std::uint64_t seed = 0; seed < 64; ++seed) {
        CAPTURE(seed);
        const Input input = make_ground_input(make_random_task(seed, make_mixed_features(seed)));
        const std::optional<Optimum> optimum = search_exhaustively(*input.ground);
        const SolveResult plain = solve_input(input, {}).result;
        REQUIRE(plain.status == (optimum ? Status::Solved : Status::Unsolvable));
        if (!optimum) continue;
        CHECK(plain.plan.value().actions.size() == optimum->length);
        CHECK(plain.proven.length);
        const SolveResult anytime =
            solve_input(input, {.anytime = true, .thread_count = 1 + static_cast<int>(seed % 3)}).result;
        CHECK(anytime.plan.value().cost == static_cast<double>(optimum->cost));
        CHECK(anytime.proven.cost);
    }
}

TEST_CASE("on any number of threads the portfolio agrees with exhaustive search") {
    int concurrent_plan_count = 0;
    for (std::uint64_t seed = 0; seed < 32; ++seed) {
        CAPTURE(seed);
        const Task task = make_random_task(seed, make_mixed_features(seed));
        const SolveResult result = solve_input(make_ground_input(add_operator_copies(task)),
                                               {.thread_count = 2 + static_cast<int>(seed % 7)})
                                       .result;
        CHECK(result.status == (search_exhaustively(task) ? Status::Solved : Status::Unsolvable));
        // The single-threaded first phase would have proven the length.
        concurrent_plan_count += result.plan && !result.proven.length ? 1 : 0;
    }
    CHECK(concurrent_plan_count >= 12);
}

TEST_CASE("an anytime run ends with the proven cheapest plan, with each engine") {
    const Input input = make_gripper_input(5);
    for (const auto& engine : engine_choices) {
        CAPTURE(std::string(engine.name));
        const Solution solution =
            solve_input(input, {.engine = engine.value, .anytime = true, .thread_count = 4});
        CHECK(solution.result.proven.cost);
        CHECK(solution.plan_costs.back() == 15);  // five picks, five drops, three trips there and two back
        CHECK(std::ranges::is_sorted(solution.plan_costs, std::greater()));
    }
}

TEST_CASE("engines run on several threads, and repeat themselves on one") {
    const Input input = make_gripper_input(30);
    for (const auto& engine : engine_choices) {
        CAPTURE(std::string(engine.name));
        const auto find_actions = [&](int threads) {
            return solve_input(input, {.engine = engine.value, .thread_count = threads, .seed = 5})
                .result.plan.value()
                .actions;
        };
        CHECK(find_actions(1) == find_actions(1));
        // The shortest plan has 30 picks, 30 drops and 29 moves; one ball a trip takes 59 moves. Anything
        // longer has a detour that plan optimization must remove.
        CHECK(find_actions(3).size() <= 119);
    }
}

TEST_CASE("the SAT engine proves the plans of the course's puzzles shortest") {
    for (const auto& [name, length] : {std::pair("hanoi/four-disks.pddl", 15),
                                       std::pair("missionaries-classic/three-and-three.pddl", 11)}) {
        const SolveResult result = solve_input(load_example_input(name), {.engine = EngineKind::Sat}).result;
        CHECK(result.plan.value().actions.size() == length);
        CHECK(result.proven.length);
    }
}

TEST_CASE("threads that share the horizons report each once, up to the first with a plan") {
    int solved_count = 0;
    for (std::uint64_t seed = 0; seed < 16; ++seed) {
        CAPTURE(seed);
        const Input input = make_ground_input(make_random_transport_task(seed));
        if (!search_exhaustively(*input.ground)) continue;
        ++solved_count;
        const SolveResult result = solve_input(input, {.engine = EngineKind::Sat,
                                                       .encoding = &forall_encoding,
                                                       .horizons = HorizonRange{},
                                                       .thread_count = 2 + static_cast<int>(seed % 3)})
                                       .result;
        CHECK(result.proven.steps);
        REQUIRE(std::ssize(result.horizons) == find_first_horizon(*input.ground, {}, 30).value() + 1);
        CHECK(result.horizons.back().result == SatResult::Sat);
    }
    CHECK(solved_count >= 8);
}

TEST_CASE("a later horizon that is too large does not keep an earlier one from its plan") {
    const HorizonRange horizons{.first = 7, .last = 2'000'000'000, .stride = 1'000'000'000};
    const SolveResult result = solve_input(make_gripper_input(4), {.engine = EngineKind::Sat,
                                                                   .encoding = &forall_encoding,
                                                                   .horizons = horizons,
                                                                   .thread_count = 4})
                                   .result;
    CHECK(result.status == Status::Solved);
}

TEST_CASE("the SAT engine shortens the windows of its plan") {
    // One ball a trip takes 119 actions, and two take 89.
    CHECK(
        solve_input(make_gripper_input(30), {.engine = EngineKind::Sat}).result.plan.value().actions.size() <=
        99);
}

TEST_CASE("both sides of a cross-check run at once") {
    const SolveResult result =
        solve_input(load_example_input("missionaries.json"), {.engine = EngineKind::Sat,
                                                              .encoding = &sequential_encoding,
                                                              .horizons = HorizonRange{},
                                                              .cross_check = true,
                                                              .thread_count = 2})
            .result;
    CHECK(result.cross_check.value().shortest_length == 5);
    CHECK(result.plan.value().actions.size() == 5);
}

}  // namespace
}  // namespace plansat::test
