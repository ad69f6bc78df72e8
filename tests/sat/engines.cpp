#include <format>
#include <fstream>
#include <sstream>

#include <doctest/doctest.h>

#include "shared/load.hpp"
#include "shared/random_task.hpp"
#include "shared/sat.hpp"

namespace plansat::test {
namespace {

constexpr Work short_budget = 3 * work_per_millisecond;

TEST_CASE("incremental horizon search stops at the first horizon whose own formula has a plan") {
    for (std::uint64_t seed = 0; seed < 96; ++seed) {
        const Task task = make_random_task(seed, make_mixed_features(seed));
        Analyses analyses(task);
        for (const auto& encoding : encoding_choices) {
            CAPTURE(seed);
            CAPTURE(std::string(encoding.name));
            int last_horizon = -1;
            const auto engine = make_incremental_horizon_search(
                analyses, {0, 5},
                {.encoding = encoding.value,
                 .on_horizon = [&](const HorizonReport& report) { last_horizon = report.horizon; }});
            const SearchStatus status = run_to_end(*engine);
            const std::optional<int> expected = find_first_horizon(task, {.encoding = encoding.value}, 5);
            REQUIRE((status == SearchStatus::Solved) == expected.has_value());
            if (status == SearchStatus::Unsolvable) CHECK(!search_exhaustively(task));
            if (!expected) continue;
            CHECK(last_horizon == expected);
            CHECK(is_plan(task, engine->get_plan()));
            CHECK(engine->get_proven().steps);
            CHECK(engine->get_proven().length == (encoding.value == &sequential_encoding));
        }
    }
}

TEST_CASE("interleaved horizons solve all solvable tasks, subgoal search at least 95%, and both are sound") {
    int solvable_count = 0;
    int subgoal_solved_count = 0;
    for (std::uint64_t seed = 0; seed < 96; ++seed) {
        CAPTURE(seed);
        const Task task = make_random_task(seed, make_mixed_features(seed));
        const bool solvable = search_exhaustively(task).has_value();
        Analyses analyses(task);
        std::vector<std::unique_ptr<Engine>> engines;
        engines.reserve(encoding_choices.size() + 1);
        for (const auto& encoding : encoding_choices)
            engines.push_back(make_interleaved_horizon_search(analyses, {.encoding = encoding.value}));
        engines.push_back(make_subgoal_search(analyses, {}));
        for (const auto& engine : engines) {
            const SearchStatus status = run_to_end(*engine, solvable ? 100 * short_budget : short_budget);
            if (status == SearchStatus::Solved) CHECK(is_plan(task, engine->get_plan()));
            if (status == SearchStatus::Unsolvable) CHECK(!solvable);
            if (engine != engines.back()) CHECK((status == SearchStatus::Solved) == solvable);
            if (engine == engines.back() && status == SearchStatus::Solved) ++subgoal_solved_count;
        }
        solvable_count += solvable ? 1 : 0;
    }
    // Subgoal search is incomplete: its subsets hold only the operators of relaxed plans.
    CHECK(solvable_count >= 48);
    CHECK(100 * subgoal_solved_count >= 95 * solvable_count);
}

TEST_CASE("steps are not proven when the horizon before was skipped") {
    const Task task = load_example_task("missionaries.json");
    Analyses analyses(task);
    const auto engine = make_incremental_horizon_search(analyses, {0, 9, 3}, {});
    REQUIRE(run_to_end(*engine) == SearchStatus::Solved);
    CHECK(!engine->get_proven().steps);
}

TEST_CASE("subgoal search stacks a tower from the bottom, and solves Hanoi") {
    for (const char* name : {"blocks/reverse.pddl", "hanoi/four-disks.pddl", "ferry/three-cars.pddl"}) {
        const Task task = load_example_task(name);
        Analyses analyses(task);
        const auto engine = make_subgoal_search(analyses, {});
        REQUIRE(run_to_end(*engine) == SearchStatus::Solved);
        CHECK(is_plan(task, engine->get_plan()));
    }
}

/// One tower of the blocks 0, 1, ... is rebuilt in another order, in which some pairs stay together.
Task make_shuffled_tower(int block_count) {
    std::string names;
    std::string init = std::format("(hand-empty) (on-table b0) (clear b{})", block_count - 1);
    std::string goal = "(on-table b2)";
    for (int i = 0; i < block_count; ++i) {
        const auto get_block_at = [&](int height) {
            return (height / 2 * 7 + 1) % (block_count / 2) * 2 + height % 2;
        };
        names += std::format(" b{}", i);
        if (i == 0) continue;
        init += std::format(" (on b{} b{})", i, i - 1);
        goal += std::format(" (on b{} b{})", get_block_at(i), get_block_at(i - 1));
    }
    std::stringstream domain;
    domain << std::ifstream(get_example_path("blocks/domain.pddl")).rdbuf();
    return make_pddl_task(
        domain.str(),
        std::format("(define (problem p) (:domain blocks) (:objects {} - block) (:init {}) (:goal (and {})))",
                    names, init, goal));
}

TEST_CASE("subgoal search rebuilds a deep tower, and deletes goals that hold initially") {
    const Task task = make_shuffled_tower(40);
    Analyses analyses(task);
    const auto engine = make_subgoal_search(analyses, {});
    REQUIRE(run_to_end(*engine, 300 * work_per_millisecond) == SearchStatus::Solved);
    CHECK(is_plan(task, engine->get_plan()));
}

TEST_CASE("subgoal search prioritizes the goals that were unreachable in dead ends") {
    // A `picky` guest requires a clean cup. An `easy` guest can use any cup, and has a lower relaxed cost.
    std::string names;
    std::string init;
    std::string goal;
    for (int i = 0; i < 20; ++i) {
        names += std::format(" a{0} p{0} c{0} d{0}", i);
        init += std::format(" (easy a{0}) (picky p{0}) (full c{0}) (clean c{0}) (full d{0})", i);
        goal += std::format(" (served a{0}) (served p{0})", i);
    }
    const Task task = make_pddl_task(
        R"((define (domain d) (:predicates (easy ?g) (picky ?g) (asked ?g) (served ?g) (full ?c) (clean ?c))
        (:action ask :parameters (?g) :precondition (picky ?g) :effect (asked ?g))
        (:action serve :parameters (?g ?c) :precondition (and (easy ?g) (full ?c))
                       :effect (and (served ?g) (not (full ?c))))
        (:action pamper :parameters (?g ?c) :precondition (and (asked ?g) (full ?c) (clean ?c))
                        :effect (and (served ?g) (not (full ?c))))))",
        std::format("(define (problem p) (:domain d) (:objects {}) (:init {}) (:goal (and {})))", names, init,
                    goal));
    Analyses analyses(task);
    const auto engine = make_subgoal_search(analyses, {});
    REQUIRE(run_to_end(*engine, 100 * work_per_millisecond) == SearchStatus::Solved);
    CHECK(is_plan(task, engine->get_plan()));
}

TEST_CASE("with symmetries broken, Gripper with sixteen balls takes little work and 31 steps") {
    const Task task = ground_input(make_gripper_input(16));
    Analyses analyses(task);
    const auto engine = make_incremental_horizon_search(analyses, {}, {});
    REQUIRE(run_to_end(*engine, 2'000 * work_per_millisecond) == SearchStatus::Solved);
    CHECK(engine->get_plan().steps.back() + 1 ==
          31);  // eight trips of pick, move, drop, and seven moves back
}

}  // namespace
}  // namespace plansat::test
