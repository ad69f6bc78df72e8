#include "analysis/symmetry.hpp"

#include <doctest/doctest.h>

#include "shared/load.hpp"
#include "shared/random_pddl.hpp"
#include "shared/random_task.hpp"
#include "task/simulator.hpp"

namespace plansat::test {
namespace {

/// Such as "a b; c d e; ".
std::string format_classes(const Task& task, Work budget = default_symmetry_budget) {
    std::string text;
    for (const ObjectClass& object_class : find_symmetries(task, 1, budget)) {
        for (const WordId object : object_class.objects)
            text += task.names->words[object] + (object == object_class.objects.back() ? "; " : " ");
    }
    return text;
}

Task make_lamps_task(const std::string& initial, const std::string& goal) {
    return make_pddl_task(
        "(define (domain d) (:requirements :adl :action-costs) (:predicates (on ?x) (wired ?x ?y) (hot ?x))"
        " (:functions (total-cost) (price ?x))"
        " (:action light :parameters (?x) :effect (and (on ?x) (increase (total-cost) (price ?x))"
        "  (forall (?y) (when (wired ?x ?y) (not (on ?y)))))))",
        "(define (problem p) (:domain d) (:objects a b c) (:init (= (price a) 1) (= (price b) 1) " + initial +
            ") (:goal " + goal + ") (:metric minimize (total-cost)))");
}

State apply_swap(State state, const Swap& swap) {
    for (const auto& [a, b] : swap.facts) {
        const bool a_holds = state.holds(a);
        state.set(Literal(a, state.holds(b)));
        state.set(Literal(b, a_holds));
    }
    return state;
}

void check_commutes(const Task& task, const Swap& swap, const State& state) {
    IdVector<OpId, OpId> images;
    for (const OpId op : task.operators.get_ids()) images.push_back(op);
    for (const auto& [a, b] : swap.operators) std::swap(images[a], images[b]);
    Simulator simulator(task);
    REQUIRE(state.holds(task.goal) == apply_swap(state, swap).holds(task.goal));
    for (const OpId op : task.operators.get_ids()) {
        State left = state;
        State right = apply_swap(state, swap);
        REQUIRE(task.operators[op].cost == task.operators[images[op]].cost);
        REQUIRE(simulator.is_applicable(left, op) == simulator.is_applicable(right, images[op]));
        simulator.apply(left, op);
        simulator.apply(right, images[op]);
        REQUIRE((apply_swap(left, swap) == right));
    }
}

}  // namespace

TEST_CASE("Gripper's balls and grippers are interchangeable, and its rooms are not") {
    const Task task = load_example_task("gripper/two-balls.pddl");
    CHECK(format_classes(task) == "ball1 ball2; left right; ");
    CHECK(format_classes(task, 0).empty());
    CHECK(format_classes(load_example_task("blocks/tower.pddl")).empty());
}

TEST_CASE("a swap must keep the goal, the costs and the effects") {
    const std::string full_goal = "(and (on a) (on b) (on c))";
    CHECK(format_classes(make_lamps_task("(= (price c) 1)", full_goal)) == "a b c; ");
    CHECK(format_classes(make_lamps_task("(= (price c) 2)", full_goal)) == "a b; ");
    CHECK(format_classes(make_lamps_task("(= (price c) 1)", "(and (on a) (on c))")) == "a c; ");
    CHECK(format_classes(make_lamps_task("(= (price c) 1) (wired a b) (wired a c)", full_goal)) == "b c; ");
    CHECK(format_classes(make_lamps_task("(= (price c) 1)", "(or (on b) (on c))")) == "b c; ");
}

TEST_CASE("max_distance determines which objects of a class are swapped") {
    const Task task = make_lamps_task("(= (price c) 1)", "(and (on a) (on b) (on c))");
    CHECK(find_symmetries(task, 1).at(0).swaps.size() == 2);
    CHECK(find_symmetries(task, 2).at(0).swaps.size() == 3);
}

TEST_CASE("a swap must keep the operator groups") {
    Task task = make_lamps_task("(= (price c) 1)", "(and (on a) (on b) (on c))");
    task.operator_groups.add(std::vector{OpId(0), OpId(2)});
    CHECK(format_classes(task) == "a c; ");
}

TEST_CASE("each swap maps the state graph onto itself") {
    std::size_t swap_count = 0;
    for (std::uint64_t seed = 0; seed < 900; ++seed) {
        CAPTURE(seed);
        const PddlText text = make_random_pddl(seed, static_cast<Language>(seed % 3));
        const Task task = make_pddl_task(text.domain, text.problem);
        for (const ObjectClass& object_class : find_symmetries(task, 2)) {
            for (const Swap& swap : object_class.swaps) {
                ++swap_count;
                REQUIRE((apply_swap(task.initial, swap) == task.initial));
                RandomSource random(seed);
                State state = task.initial;
                for (int i = 0; i < 30; ++i) {
                    for (const FactId fact : task.facts.get_ids())
                        state.set(Literal(fact, random.draw_percent(60)));
                    Simulator(task).derive(state);
                    check_commutes(task, swap, state);
                }
            }
        }
    }
    CHECK(swap_count > 20);
}

}  // namespace plansat::test
