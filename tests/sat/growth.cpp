#include <doctest/doctest.h>

#include "sat/unrolling.hpp"
#include "shared/growth_tasks.hpp"
#include "shared/sat.hpp"

namespace plansat::test {
namespace {

TEST_CASE("subgoal search solves a long corridor and many independent goals in bounded work per operator") {
    constexpr int size = 5'000;
    for (const auto make_task : {make_corridor_task, make_independent_goals_task}) {
        const Task task = make_task(size);
        Analyses analyses(task);
        const auto engine = make_subgoal_search(analyses, {});
        REQUIRE(run_to_end(*engine, Work{20'000} * size) == SearchStatus::Solved);
        CHECK(is_plan(task, engine->get_plan()));
        CHECK(engine->get_work() < Work{20'000} * size);
    }
}

TEST_CASE("every SAT engine solves a deep recursive derivation in bounded work per axiom") {
    const Task task = make_recursive_axiom_task(500);
    Analyses analyses(task);
    for (const auto& engine :
         {make_incremental_horizon_search(analyses, {}, {}), make_interleaved_horizon_search(analyses, {}),
          make_subgoal_search(analyses, {})}) {
        const Work budget = 500'000 * static_cast<Work>(task.axioms.size());
        REQUIRE(run_to_end(*engine, budget) == SearchStatus::Solved);
        CHECK(engine->get_plan().ops.size() == 1);
        CHECK(engine->get_work() < budget);
    }
}

TEST_CASE("a horizon is refuted when it has more unfounded models than loop formulas are added for") {
    // Each of 100 disjoint cycles derives the goal, but needs two steps to become founded.
    const Task task = make_pddl_task(
        "(define (domain d) (:requirements :adl :derived-predicates)"
        " (:predicates (ready) (on ?x) (left ?x) (right ?x) (done))"
        " (:derived (left ?x) (or (on ?x) (right ?x))) (:derived (right ?x) (left ?x))"
        " (:derived (done) (exists (?x) (right ?x)))"
        " (:action prepare :effect (ready))"
        " (:action set :parameters (?x) :precondition (ready) :effect (on ?x)))",
        "(define (problem p) (:domain d) (:objects" + repeat_pattern(" o{0}", 100) +
            ") (:init) (:goal (done)))");
    Unrolling unrolling(task, {}, SolverUse::Refute, 0);
    unrolling.add_step();
    CHECK(unrolling.solve_horizon(1, Solver::no_limit) == SatResult::Unsat);
    unrolling.add_step();
    REQUIRE(unrolling.solve_horizon(2, Solver::no_limit) == SatResult::Sat);
    CHECK(is_plan(task, unrolling.get_plan()));
}

}  // namespace
}  // namespace plansat::test
