#include "validation/validator.hpp"

#include <algorithm>
#include <format>
#include <set>

#include <doctest/doctest.h>

#include "shared/interpreter.hpp"
#include "shared/load.hpp"
#include "shared/random_pddl.hpp"
#include "shared/random_task.hpp"
#include "shared/reading.hpp"
#include "util/context.hpp"

namespace plansat::test {
namespace {

Validation validate_text(const Input& input, const std::string& plan) {
    Diagnostics diagnostics;
    return validate_plan_source(input, {"plan", plan}, {.trace = true}, diagnostics);
}

std::vector<std::string> compute_difference(const std::set<std::string>& atoms,
                                            const std::set<std::string>& subtracted) {
    std::vector<std::string> difference;
    std::ranges::set_difference(atoms, subtracted, std::back_inserter(difference));
    return difference;
}

void check_random_walk(const Input& input, RandomSource& random) {
    auto state = compute_initial_atoms(*input.lifted);
    std::string plan;
    std::set<std::string> seen;
    Cost cost = 0;
    for (std::size_t step = 1; step <= 6; ++step) {
        const std::vector<Transition> applicable = compute_transitions(*input.lifted, state);
        std::set<std::string> inapplicable = seen;
        for (const Transition& transition : applicable) {
            seen.insert(transition.action);
            inapplicable.erase(transition.action);
        }
        for (const std::string& action : inapplicable)
            REQUIRE(validate_text(input, plan + action).failed_step == step);
        if (applicable.empty()) return;
        const Transition chosen = random.draw_element(applicable);
        plan.append(chosen.action).append("\n");
        cost += chosen.cost;
        const Validation validation = validate_text(input, plan);
        REQUIRE(validation.trace.size() == step);
        REQUIRE(validation.trace.back().added == compute_difference(chosen.next, state));
        REQUIRE(validation.trace.back().deleted == compute_difference(state, chosen.next));
        REQUIRE(validation.valid == satisfies_goal(*input.lifted, chosen.next));
        REQUIRE(validation.cost == cost);
        state = chosen.next;
    }
}

TEST_CASE("the validator agrees with a naive interpreter on random walks") {
    for (std::uint64_t seed = 0; seed < 450; ++seed) {
        const PddlText text = make_random_pddl(seed, static_cast<Language>(seed % 3));
        INFO(text.domain, text.problem);
        RandomSource random(seed);
        check_random_walk(parse_pddl_input(text.domain, text.problem), random);
    }
}

TEST_CASE("plan files are read in every supported syntax") {
    const Input input = load_example_input("blocks/pair.pddl");
    for (const char* plan :
         {"(pick-up a)\n(stack a b)\n; cost = 2 (unit cost)\n", "( PICK-UP  A ) (Stack\ta b) ; done",
          "1. pick-up(a)\n\n2. stack(a, b)", "0.000: (pick-up a) [1.000]\n1.001: (stack a b) [1.000]",
          "step    0: PICK-UP A\n        1: STACK A B", "0 : (pick-up a)\n1 : (stack a b)",
          "pick-up a (1)\nstack a b (1)", "# mine\n1) (pick-up a)\n2) (stack a b)",
          "(pick-up ; wrapped\n\n a) (\nstack a b\n)", "STEP 0.9: pick-up(a)\nSTEP 0.10: stack(a,\n b)",
          "STEP 0: pick-up(a) stack(a,b)", "10: (stack a b)\n9: (pick-up a)"}) {
        INFO(std::string(plan));
        const Validation validation = validate_text(input, plan);
        CHECK(validation.valid);
        CHECK(validation.actions == std::vector<std::string>{"(pick-up a)", "(stack a b)"});
    }
}

TEST_CASE("each unreadable line of a plan is an error") {
    const Input input = load_example_input("blocks/pair.pddl");
    const ReadResult result = capture_diagnostics([&](Diagnostics& diagnostics) {
        validate_plan_source(input, {"plan", "(pick-up a\nsolution found\n(stack a b))\n()"},
                             {.trace = false}, diagnostics);
    });
    CHECK(result.error_kind == ErrorKind::Input);
    for (const char* position : {"1:1: ", "2:1: ", "3:12: ", "4:1: "})
        CHECK(result.contains_message(position));
}

TEST_CASE("an invalid plan gets its first step and condition") {
    const Input blocks = load_example_input("blocks/pair.pddl");
    CHECK(validate_text(blocks, "(pick-up a)\n(pick-up b)").reason ==
          "step 2, (pick-up b): the precondition (hand-empty) does not hold");
    CHECK(validate_text(blocks, "(pick-up a)").reason == "the goal (on a b) does not hold after 1 step");
    CHECK(validate_text(blocks, "(pickup a)").reason.ends_with("did you mean 'pick-up'?"));
    CHECK(validate_text(blocks, "(stack a)").reason.ends_with("'stack' takes 2 arguments, not 1"));
    CHECK(validate_text(load_example_input("power-grid/flood.pddl"), "").reason ==
          "the goal (or (not (flooded cellar)) (not (powered cellar))) does not hold after 0 steps");
}

TEST_CASE("a misspelled operator in the textbook plan gets a suggestion") {
    const std::string start = "1. gd(B, M1, C1)\n2. dg(B, M1)\n3. gd(B, M1, C2)\n4. dg(B, M1)\n";
    const Input model = load_example_input("missionaries.json");
    const Validation misspelled = validate_text(model, start + "5. dg(B, M1, M2)");
    CHECK(misspelled.failed_step == 5);
    CHECK(misspelled.reason ==
          "step 5: 'dg(B, M1, M2)' is no operator of the task; did you mean 'gd(B,M1,M2)'?");
    CHECK(validate_text(model, start + "(gd(B,M1,M2))").valid);
    CHECK(
        validate_text(load_example_input("missionaries/two-and-two.pddl"), start + "5. gd(B, M1, M2)").valid);
}

TEST_CASE("among actions of one name, one is chosen at each step, and the cheapest choice sets the cost") {
    const std::string domain = R"((define (domain d) (:predicates (a) (b)) (:functions (total-cost))
        (:action go :effect (and (a) (increase (total-cost) 5)))
        (:action go :effect (and (b) (increase (total-cost) 3)))
        (:action go :effect (and (a) (increase (total-cost) 2)))))";
    const Input input = parse_pddl_input(
        domain, "(define (problem p) (:init) (:goal (and (a) (b))) (:metric minimize (total-cost)))");
    CHECK_FALSE(validate_text(input, "(go)").valid);
    CHECK(validate_text(input, "(go) (go)").valid);
    CHECK(validate_text(input, "(go) (go) (go)").cost == 7);
}

TEST_CASE("many choices among actions of one name are decided by the conditions that follow them") {
    const std::string domain = R"((define (domain d) (:predicates (left ?x) (right ?x) (done))
        (:action set :parameters (?x) :effect (left ?x))
        (:action set :parameters (?x) :effect (right ?x))
        (:action finish :precondition (forall (?x) (right ?x)) :effect (done))))";
    std::string objects;
    std::string plan;
    for (int i = 0; i < 40; ++i) {
        objects += std::format(" o{}", i);
        plan += std::format("(set o{})\n", i);
    }
    const auto make_input = [&](std::string_view goal) {
        return parse_pddl_input(
            domain, std::format("(define (problem p) (:objects{}) (:init) (:goal {}))", objects, goal));
    };
    CHECK(validate_text(make_input("(forall (?x) (right ?x))"), plan).valid);
    CHECK(validate_text(make_input("(done)"), plan + "(finish)").valid);
    CHECK_FALSE(validate_text(make_input("(and (left o0) (done))"), plan + "(finish)").valid);
}

TEST_CASE("a cost term whose values are all 0 keeps unit costs, and must still be defined") {
    const Input input = parse_pddl_input(
        R"((define (domain d) (:predicates (g)) (:functions (total-cost) (extra ?x))
            (:action a :parameters (?x)
                :effect (and (g) (increase (total-cost) 1) (increase (total-cost) (extra ?x))))))",
        "(define (problem p) (:objects o k) (:init (= (extra k) 0)) (:goal (g)) (:metric minimize "
        "(total-cost)))");
    CHECK(validate_text(input, "(a k)").unit_costs);
    CHECK(validate_text(input, "(a o)").reason == "step 1, (a o): its cost (extra o) has no value");
}

TEST_CASE("reading and validating a plan is interrupted by a stop request") {
    const Input input = load_example_input("blocks/pair.pddl");
    const auto simulator = make_plan_simulator(*input.lifted);
    Source plan{"plan", ""};
    for (int i = 0; i < 1'000; ++i) plan.text += "(pick-up a)\n(put-down a)\n";
    Diagnostics diagnostics;
    const auto is_action = [](std::string_view) { return true; };
    const std::vector<PlanAction> actions = read_plan(plan, is_action, diagnostics);
    Context context;
    context.request_stop(StopReason::Interrupted);
    const ContextScope scope(&context);
    CHECK_THROWS_AS(read_plan(plan, is_action, diagnostics), Interruption);
    CHECK_THROWS_AS(validate(*simulator, actions), Interruption);
}

TEST_CASE("an invalid plan from an engine is an error") {
    const Input input = load_example_input("blocks/pair.pddl");
    const Task task = ground_input(input);
    CHECK_THROWS_AS(check_plan(input, task, {.ops = {OpId(0)}}), Exception);
    CHECK(check_actions(input, {"(pick-up a)", "(stack a b)"}).cost == 2);
}

}  // namespace
}  // namespace plansat::test
