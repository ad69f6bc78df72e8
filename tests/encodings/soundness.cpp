// One small task for each condition that an encoding needs to be sound.

#include <format>

#include <doctest/doctest.h>

#include "analysis/relevance.hpp"
#include "shared/load.hpp"
#include "shared/sat.hpp"

namespace plansat::test {
namespace {

Task make_small_task(std::string_view body, std::string_view init, std::string_view goal) {
    return make_pddl_task(
        std::format("(define (domain d) (:predicates (p) (q) (r) (s) (g) (h)) {})", body),
        std::format("(define (problem t) (:domain d) (:init {}) (:goal (and {})))", init, goal));
}

void check_parallel_steps(const Task& task, std::optional<int> steps) {
    for (const EncodingDefinition* encoding : {&psc_encoding, &graphplan_encoding, &forall_encoding}) {
        CHECK(find_first_horizon(task, {.encoding = encoding}, 3) == steps);
    }
}

TEST_CASE("operators that conflict over an irrelevant fact still need two steps") {
    const Task task = make_small_task(
        "(:action a :effect (and (g) (p))) (:action b :effect (and (h) (not (p))))", "", "(g) (h)");
    check_parallel_steps(prune_irrelevant(task, Keep::Interference), 2);
}

TEST_CASE("an atom that an operator deletes and adds does not interfere") {
    check_parallel_steps(make_small_task(R"((:action a :precondition (p) :effect (and (not (p)) (p) (g)))
                                      (:action b :precondition (p) :effect (and (not (p)) (p) (h)))
                                      (:action c :effect (not (p))))",
                                         "(p)", "(g) (h)"),
                         1);
}

TEST_CASE("a fact in an effect's condition cannot become false without an operator") {
    const Task task = make_small_task(R"((:action a :effect (and (g) (when (p) (not (h)))))
                                   (:action b :precondition (g) :effect (not (p))))",
                                      "(p) (h)", "(g) (h)");
    for (const auto& encoding : encoding_choices)
        CHECK(!find_first_horizon(task, {.encoding = encoding.value}, 3));
}

TEST_CASE("changing what an effect's condition reads interferes") {
    check_parallel_steps(make_small_task(R"((:action a :effect (and (p) (h)))
                                      (:action b :effect (and (g) (when (p) (q)))))",
                                         "", "(g) (h) (not (q))"),
                         2);
}

TEST_CASE("changing a dependency of a chain of axioms interferes") {
    check_parallel_steps(make_small_task(R"((:derived (q) (p)) (:derived (r) (q))
                                      (:action a :effect (and (not (p)) (h)))
                                      (:action b :precondition (r) :effect (g)))",
                                         "(p)", "(g) (h)"),
                         2);
}

TEST_CASE("a conditional delete is overridden by an add that fires") {
    const Task task = make_small_task(R"((:action a :effect (and (g) (when (p) (not (h))) (when (q) (h))))
                                   (:action b :precondition (g) :effect (and (not (p)) (not (q)))))",
                                      "(p) (q) (h)", "(g) (h)");
    for (const auto& encoding : encoding_choices)
        CHECK(find_first_horizon(task, {.encoding = encoding.value}, 3) == 1);
}

TEST_CASE("recursive axioms do not support each other") {
    const Task task =
        make_small_task("(:derived (q) (or (p) (r))) (:derived (r) (q)) (:action a :effect (p))", "", "(r)");
    for (const auto& encoding : encoding_choices)
        CHECK(find_first_horizon(task, {.encoding = encoding.value}, 3) == 1);
}

TEST_CASE("the textbook's families give a spurious plan where deletes matter") {
    const Task task = make_small_task(R"((:action a :precondition (p) :effect (and (not (p)) (g) (q)))
                                   (:action b :precondition (h) :effect (and (p) (not (q))))
                                   (:action c :precondition (q) :effect (h)))",
                                      "(p)", "(p) (g)");
    Formula formula(task, {.encoding = &psc_encoding, .as_written = true});
    CHECK(!is_plan(task, solve_horizon_formula(formula, 1).value()));
    check_parallel_steps(task, 3);
}

}  // namespace
}  // namespace plansat::test
