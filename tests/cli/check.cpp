#include "cli/cli_fixture.hpp"

namespace plansat::test {
namespace {

std::string get_fault_path(std::string_view name) {
    return std::format("'{}/tests/faults/{}/problem.pddl'", PLANSAT_SOURCE_DIR, name);
}

TEST_CASE("check --strict fails on an unsolvable task and on a warning") {
    const CliFixture desk;
    CHECK(desk.run_json("plansat check walk.pddl --strict", 0)["status"] == "ok");
    CHECK(desk.run_json("plansat check domain.pddl --strict", 0)["status"] == "ok");
    CHECK(desk.run_json("plansat check stuck.pddl", 0)["status"] == "ok");
    const Json unsolvable = desk.run_json("plansat check stuck.pddl --strict", 11);
    CHECK(unsolvable["status"] == "unsolvable");
    CHECK(contains_text(unsolvable["reason"], "(at d)"));

    // The first warning comes from the reader, the second from the lint.
    for (const char* edit : {"s/:domain walk/:domain other/", "s/a b c d/a b c d unused/"}) {
        REQUIRE(desk.run(std::format("sed '{}' walk.pddl > warning.pddl", edit)).code == 0);
        CHECK(desk.run("plansat check warning.pddl").code == 0);
        CHECK(desk.run("plansat check warning.pddl --strict --quiet").code == 31);
        const Json report = desk.run_json("plansat check warning.pddl --strict", 31);
        CHECK(report["status"] == "error");
        CHECK(report["diagnostics"].size() == 1);
    }
}

TEST_CASE("check names undefined cost values and counts the operators lost") {
    const CliFixture desk;
    const ProcessResult result = desk.run("plansat check " + get_fault_path("missing-cost-values"));
    CHECK(result.code == 0);
    CHECK(contains_text(result.err, "(dist c0-0 c1-0)"));

    desk.write("cost.pddl",
               "(define (domain d) (:requirements :action-costs) (:predicates (at ?x))"
               " (:functions (total-cost) (dist ?x ?y)) (:action go :parameters (?x ?y) :precondition (at ?x)"
               " :effect (and (not (at ?x)) (at ?y) (increase (total-cost) (dist ?x ?y)))))"
               "(define (problem p) (:domain d) (:objects a b) (:init (at a) (= (dist a b) 1))"
               " (:goal (at b)) (:metric minimize (total-cost)))");
    CHECK(desk.run_json("plansat check cost.pddl", 0)["diagnostics"][0]["message"] ==
          "action 'go' loses 1 operator with an undefined cost: ':init' has no value for (dist b a)");
}

TEST_CASE("check of a domain alone warns of objects that the problem must declare") {
    const CliFixture desk;
    desk.write("alone.pddl",
               "(define (domain d) (:requirements :typing) (:types room) (:predicates (at ?x - room))"
               " (:action go :parameters (?x - room) :precondition (at home) :effect (and (at ?x) (not (at "
               "home)))))");
    const Json report = desk.run_json("plansat check alone.pddl", 0);
    REQUIRE(report["diagnostics"].size() == 1);
    CHECK(contains_text(report["diagnostics"][0]["message"], "'home' is no constant of the domain"));
    desk.expect_error("sed 's/(at ?x) (not/(at x) (not/' alone.pddl | plansat check /dev/stdin", 31,
                      "did you mean '?x'?");
}

TEST_CASE("explain blames no goal for the default horizon of an unsolvable task") {
    const CliFixture desk;
    const std::string command =
        "plansat explain " + get_fault_path("capacity-never-freed") + " --show verdict";
    const ProcessResult result = desk.run(command);
    CHECK(contains_text(result.out, "No horizon has a plan: the goal holds in no reachable state"));
    CHECK_FALSE(contains_text(result.out, "cannot hold"));
    CHECK(contains_text(desk.run(command + " --horizon 3").out, "cannot hold after 3 steps"));
}

}  // namespace
}  // namespace plansat::test
