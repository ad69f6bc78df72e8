#include "plan_optimization/action_elimination.hpp"

#include <algorithm>
#include <set>

#include <doctest/doctest.h>

#include "plan_optimization/plan_optimization.hpp"
#include "plan_optimization/substitution.hpp"
#include "search/search.hpp"
#include "shared/growth_tasks.hpp"
#include "shared/load.hpp"
#include "shared/random_task.hpp"
#include "shared/sat.hpp"
#include "task/simulator.hpp"

namespace plansat::test {
namespace {

GroundPlan make_plan(const Task& task, const std::vector<std::string>& names) {
    GroundPlan plan;
    for (const std::string& name : names) {
        for (const OpId op : task.operators.get_ids()) {
            if (task.get_text(op) == name) plan.ops.push_back(op);
        }
    }
    REQUIRE(plan.ops.size() == names.size());
    return plan;
}

TEST_CASE("action elimination removes a detour together with what depends on it") {
    const Task task = make_pddl_task(
        "(define (domain d) (:predicates (at ?x)) (:action go :parameters (?x ?y) :precondition (at ?x)"
        " :effect (and (not (at ?x)) (at ?y))))",
        "(define (problem p) (:domain d) (:objects a b c z) (:init (at a)) (:goal (at z)))");
    GroundPlan plan = make_plan(task, {"(go a b)", "(go b c)", "(go c a)", "(go a z)"});
    eliminate_redundant_actions(task, task.initial, task.goal, plan, StepRule::InOrder, work_per_millisecond);
    CHECK(plan.ops == make_plan(task, {"(go a z)"}).ops);
}

TEST_CASE("action elimination keeps a plan valid, and shortens most random plans") {
    int shortened_count = 0;
    for (std::uint64_t seed = 0; seed < 256; ++seed) {
        CAPTURE(seed);
        const Task task = make_random_task(seed, make_mixed_features(seed));
        std::optional<std::vector<OpId>> random_ops = find_random_plan(task, seed);
        if (!random_ops) continue;
        GroundPlan plan{*random_ops};
        eliminate_redundant_actions(task, task.initial, task.goal, plan, StepRule::InOrder,
                                    work_per_millisecond);
        CHECK(is_plan(task, plan));
        shortened_count += plan.ops.size() < random_ops->size() ? 1 : 0;
    }
    CHECK(shortened_count > 64);
}

TEST_CASE("substitution removes a detour that consumes fuel") {
    const Task task = make_pddl_task(
        "(define (domain d) (:predicates (at ?x) (road ?x ?y) (fuel ?n) (next ?n ?m))"
        " (:action go :parameters (?x ?y ?n ?m) :precondition (and (at ?x) (road ?x ?y) (fuel ?n) (next ?n "
        "?m))"
        " :effect (and (not (at ?x)) (at ?y) (not (fuel ?n)) (fuel ?m))))",
        "(define (problem p) (:domain d) (:objects a b z n0 n1 n2 n3) (:init (at a) (fuel n3) (road a b)"
        " (road b a) (road a z) (next n3 n2) (next n2 n1) (next n1 n0)) (:goal (at z)))");
    GroundPlan plan = make_plan(task, {"(go a b n3 n2)", "(go b a n2 n1)", "(go a z n1 n0)"});
    eliminate_with_substitution(task, plan.ops, work_per_millisecond);
    CHECK(plan.ops == make_plan(task, {"(go a z n3 n2)"}).ops);
}

TEST_CASE("substitution keeps a plan valid and never raises its cost") {
    for (std::uint64_t seed = 0; seed < 256; ++seed) {
        CAPTURE(seed);
        const Task task = make_random_task(seed, make_mixed_features(seed));
        const std::optional<std::vector<OpId>> random_ops = find_random_plan(task, seed);
        if (!random_ops) continue;
        GroundPlan plan{*random_ops};
        eliminate_with_substitution(task, plan.ops, work_per_millisecond);
        CHECK(is_plan(task, plan));
        CHECK(get_cost(task, plan.ops) <= get_cost(task, *random_ops));
    }
}

TEST_CASE("no state occurs twice after action elimination, even with a budget of 0") {
    int shortened_count = 0;
    for (std::uint64_t seed = 0; seed < 256; ++seed) {
        CAPTURE(seed);
        const Task task = make_random_task(seed, make_mixed_features(seed));
        const std::optional<std::vector<OpId>> random_ops = find_random_plan(task, seed);
        if (!random_ops) continue;
        GroundPlan plan{*random_ops};
        eliminate_redundant_actions(task, task.initial, task.goal, plan, StepRule::InOrder, 0);
        CHECK(is_plan(task, plan));
        Simulator simulator(task);
        State state = task.initial;
        std::set<State> visited{state};
        for (const OpId op : plan.ops) {
            simulator.apply(state, op);
            CHECK(visited.insert(state).second);
        }
        shortened_count += plan.ops.size() < random_ops->size() ? 1 : 0;
    }
    CHECK(shortened_count > 32);
}

TEST_CASE("action elimination reaches its fixed point") {
    for (std::uint64_t seed = 0; seed < 256; ++seed) {
        CAPTURE(seed);
        const Task task = make_random_task(seed, make_mixed_features(seed));
        GroundPlan plan{find_random_plan(task, seed).value_or(std::vector<OpId>())};
        if (plan.ops.empty()) continue;
        eliminate_redundant_actions(task, task.initial, task.goal, plan, StepRule::InOrder,
                                    work_per_millisecond);
        Simulator simulator(task);
        for (std::size_t omitted = 0; omitted < plan.ops.size(); ++omitted) {
            State state = task.initial;
            for (std::size_t i = 0; i < plan.ops.size(); ++i) {
                if (i != omitted && simulator.is_applicable(state, plan.ops[i]))
                    simulator.apply(state, plan.ops[i]);
            }
            CHECK(!state.holds(task.goal));
        }
    }
}

TEST_CASE("action elimination on a plan whose operators are all required takes linear work") {
    constexpr int size = 2'000;
    for (const auto make_task : {make_corridor_task, make_independent_goals_task}) {
        const Task task = make_task(size);
        Analyses analyses(task);
        const auto engine = make_greedy_search(analyses, {});
        REQUIRE(run_to_end(*engine) == SearchStatus::Solved);
        GroundPlan plan = engine->get_plan();
        CHECK(eliminate_redundant_actions(task, task.initial, task.goal, plan, StepRule::InOrder, INT64_MAX) <
              200 * size);
        CHECK(plan.ops.size() == size);
    }
}

TEST_CASE("optimization without new actions returns a subsequence, in work linear in the plan") {
    constexpr int size = 2'000;
    const Task task = make_independent_goals_task(size);
    GroundPlan plan;
    for (const OpId op : task.operators.get_ids()) {
        if (std::ranges::contains(task.goal, task.effects[op].front())) plan.ops.push_back(op);
    }
    const std::vector<OpId> expected = plan.ops;
    plan.ops.append_range(expected);
    CHECK(optimize_plan(task, plan, {.allows_new_actions = false}) < 300 * size);
    CHECK(std::ranges::equal(plan.ops, expected));
}

}  // namespace
}  // namespace plansat::test
