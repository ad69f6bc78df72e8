#include "diagnosis/unsolvability.hpp"

#include <doctest/doctest.h>

#include "diagnosis/lint.hpp"
#include "shared/load.hpp"
#include "shared/random_pddl.hpp"
#include "shared/random_task.hpp"

namespace plansat::test {
namespace {

constexpr const char* vault_domain = R"((define (domain vault) (:requirements :adl :derived-predicates)
  (:predicates (at ?x) (road ?x ?y) (key-at ?x) (has-key) (open) (alarm) (quiet) (spare))
  (:derived (quiet) (not (alarm)))
  (:action go :parameters (?x ?y) :precondition (and (at ?x) (road ?x ?y))
    :effect (and (not (at ?x)) (at ?y)))
  (:action take :parameters (?x) :precondition (and (at ?x) (key-at ?x)) :effect (has-key))
  (:action unlock :precondition (and (quiet)
                                     (has-key)) :effect (open))))";

Input make_vault_input(const std::string& initial, const std::string& goal) {
    return parse_pddl_input(vault_domain,
                            "(define (problem p) (:domain vault) (:objects a b c) (:init (at a) (road a b) " +
                                initial + ") (:goal " + goal + "))");
}

std::string get_unsolvability_reason(const Input& input) {
    return detect_trivial_unsolvability(ground_input(input), &input.lifted.value()).value_or("");
}

std::string get_lint_warnings(const Input& input) {
    const Task task = ground_input(input);
    Diagnostics diagnostics;
    lint(input.lifted.value(), &task, diagnostics);
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics)
        text += std::to_string(diagnostic.line) + ": " + diagnostic.message + '\n';
    return text;
}

}  // namespace

TEST_CASE("an unreachable goal is traced from the goal down to the missing static fact") {
    CHECK(get_unsolvability_reason(make_vault_input("(key-at c)", "(open)")) ==
          "the goal (open) cannot be reached: to achieve (open), (unlock) needs (has-key); "
          "to achieve (has-key), (take c) needs (at c); to achieve (at c), (go ?x c) needs (road ?x c); "
          "(road ?x c) is false initially and no action adds it");
    CHECK(get_unsolvability_reason(make_vault_input("(key-at b)", "(open)")).empty());
}

TEST_CASE("an unreachable goal is traced through an axiom and a negation") {
    CHECK(get_unsolvability_reason(make_vault_input("(key-at b) (alarm)", "(open)")) ==
          "the goal (open) cannot be reached: to achieve (open), (unlock) needs (quiet); "
          "to achieve (quiet), the axiom for (quiet) needs (not (alarm)); "
          "(not (alarm)) is false initially and no action deletes the atom");
}

TEST_CASE("a chain follows the action that suits the objects") {
    const Input input = parse_pddl_input(
        "(define (domain d) (:predicates (bird ?x) (ticket ?x) (cash) (away ?x))"
        " (:action fly :parameters (?x) :precondition (bird ?x) :effect (away ?x))"
        " (:action ride :parameters (?x) :precondition (ticket ?x) :effect (away ?x))"
        " (:action buy :parameters (?x) :precondition (cash) :effect (ticket ?x)))",
        "(define (problem p) (:domain d) (:objects cat) (:init) (:goal (away cat)))");
    CHECK(get_unsolvability_reason(input).ends_with(
        "(buy cat) needs (cash); (cash) is false initially and no action adds it"));
}

TEST_CASE("two goals that exclude each other are named") {
    CHECK(get_unsolvability_reason(make_vault_input("", "(and (at a) (at b))")) ==
          "the goals (at a) and (at b) exclude each other: no reachable state has both");
    CHECK(get_unsolvability_reason(make_vault_input("", "(and (at b) (not (at b)))")) ==
          "the goals (at b) and (not (at b)) contradict each other");
}

TEST_CASE("a chain with a cycle terminates") {
    CHECK(get_unsolvability_reason(make_vault_input("(road c c)", "(at c)")) ==
          "the goal (at c) cannot be reached: to achieve (at c), (go c c) needs (at c), "
          "which closes a dependency cycle");
}

TEST_CASE("only tasks without a plan are reported as unsolvable") {
    std::size_t unsolvable_count = 0;
    for (std::uint64_t seed = 0; seed < 640; ++seed) {
        CAPTURE(seed);
        const Task task = make_random_task(seed, make_mixed_features(seed));
        if (!detect_trivial_unsolvability(task, nullptr)) continue;
        ++unsolvable_count;
        REQUIRE(!search_exhaustively(task));
    }
    CHECK(unsolvable_count > 20);
}

TEST_CASE("a trivially unsolvable lifted task gets a reason, and an unreachable goal also a warning") {
    std::size_t chain_count = 0;
    for (std::uint64_t seed = 0; seed < 600; ++seed) {
        CAPTURE(seed);
        const PddlText text = make_random_pddl(seed, static_cast<Language>(seed % 3));
        const Input input = parse_pddl_input(text.domain, text.problem);
        const std::string reason = get_unsolvability_reason(input);
        REQUIRE(reason.empty() == !detect_trivial_unsolvability(ground_input(input), nullptr));
        const std::string warnings = get_lint_warnings(input);
        if (!reason.contains("cannot be reached")) continue;
        ++chain_count;
        REQUIRE(warnings.contains("can never hold"));
    }
    CHECK(chain_count > 50);
}

TEST_CASE("lint names the precondition that never holds, the unreachable goal and what is never used") {
    CHECK(get_lint_warnings(make_vault_input("", "(and (open) (road b a))")) ==
          "1: object 'c' is never used\n"
          "1: the goal (open) can never hold: (unlock) needs (has-key)\n"
          "1: the goal (road b a) can never hold: nothing adds it\n"
          "2: predicate 'spare' is never used\n"
          "6: action 'take' can never apply: (take ?x) needs (key-at ?x), which never holds\n"
          "8: action 'unlock' can never apply: (unlock) needs (has-key), which never holds\n");
}

TEST_CASE("lint finds nothing in the examples") {
    for (const char* name : {"blocks/tower.pddl", "ferry/three-cars.pddl", "hanoi/three-disks.pddl",
                             "missionaries/two-and-two.pddl", "power-grid/flood.pddl"}) {
        CHECK(get_lint_warnings(load_example_input(name)) == "");
    }
}

}  // namespace plansat::test
