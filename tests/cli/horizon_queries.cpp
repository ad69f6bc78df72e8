// `solve --horizon N` with `--plans` and with `--optimal`.
#include <set>

#include "cli/cli_fixture.hpp"

namespace plansat::test {
namespace {

/// The direct flight costs 10, and three walks cost 2.5 each.
void write_travel_task(const CliFixture& fixture) {
    fixture.write("travel-domain.pddl",
                  "(define (domain travel) (:requirements :action-costs)\n"
                  " (:predicates (at ?x) (road ?x ?y) (flight ?x ?y)) (:functions (total-cost))\n"
                  " (:action walk :parameters (?x ?y) :precondition (and (at ?x) (road ?x ?y))\n"
                  "  :effect (and (at ?y) (not (at ?x)) (increase (total-cost) 2.5)))\n"
                  " (:action fly :parameters (?x ?y) :precondition (and (at ?x) (flight ?x ?y))\n"
                  "  :effect (and (at ?y) (not (at ?x)) (increase (total-cost) 10))))\n");
    fixture.write("travel.pddl",
                  "(define (problem p) (:domain travel) (:objects a b c d)\n"
                  " (:init (at a) (road a b) (road b c) (road c d) (flight a d) (= (total-cost) 0))\n"
                  " (:goal (at d)) (:metric minimize (total-cost)))\n");
}

}  // namespace

TEST_CASE_FIXTURE(CliFixture, "the puzzle has as many plans as explain counts, in every encoding") {
    for (const std::string encoding : {"psc", "graphplan", "sequential", "forall", "exists"}) {
        const std::string options = " puzzle.json --horizon 5 --encoding " + encoding;
        INFO(options);
        const Json report = run_json("plansat solve --plans all" + options, 0);
        std::set<std::string> plans;
        for (const Json& entry : report["plans"]) {
            CHECK(entry["length"] == entry["plan"].size());
            CHECK(entry["cost"] == entry["length"]);
            plans.insert(entry["steps"].dump());
        }
        CHECK(plans.size() == 48);
        CHECK(report["plan_count"] == 48);
        CHECK(report["complete"] == true);
        CHECK(report["plan"] == report["plans"][0]["plan"]);
        CHECK(contains_text(run("plansat explain" + options).out, "48 different plans"));
    }
}

TEST_CASE_FIXTURE(CliFixture, "the report says whether an enumeration is complete") {
    const Json partial = run_json("plansat solve puzzle.json --horizon 5 --plans 47", 0);
    CHECK(partial["plans"].size() == 47);
    CHECK(partial["complete"] == false);
    CHECK(run_json("plansat solve puzzle.json --horizon 5 --plans 48", 0)["complete"] == true);
    for (const auto& [task, code] : {std::pair("puzzle.json", 13), {"stuck.pddl", 11}}) {
        const Json empty = run_json(std::format("plansat solve {} --horizon 4 --plans 3", task), code);
        CHECK(empty["plans"] == Json::array());
        CHECK(empty["complete"] == true);
    }
}

TEST_CASE_FIXTURE(CliFixture, "idle steps do not distinguish plans") {
    const ProcessResult result = run("plansat solve walk.pddl --horizon 6 --plans all");
    CHECK(result.out == "; plan 1\n; step 0\n(walk a b)\n; step 1\n(walk b c)\n; cost = 2 (unit cost)\n");
    CHECK(contains_text(result.err, "Plans: 1\nEnumeration: complete\n"));
    CHECK_FALSE(exists(path("sas_plan.1")));
}

TEST_CASE_FIXTURE(CliFixture, "enumerated plans include irrelevant and symmetric operators") {
    write("switches.json", R"({"propositions": ["a", "b", "c"], "init": [], "goal": ["a"], "operators": [
        {"name": "set-a", "pre": [], "add": ["a"], "del": []},
        {"name": "set-b", "pre": [], "add": ["b"], "del": []},
        {"name": "set-c", "pre": [], "add": ["c"], "del": []}]})");
    CHECK(run_json("plansat solve switches.json --horizon 1 --plans all", 0)["plan_count"] == 4);
}

TEST_CASE_FIXTURE(CliFixture, "enumerated plans replace an older series") {
    run("mkdir out");
    for (const char* name : {"out/plan.1", "out/plan.7"}) write(name, "(older)\n");
    const std::string command = "plansat solve puzzle.json --plans 2 --plan-file out/plan --horizon ";
    const ProcessResult result = run(command + "5");
    CHECK(list("out") == "plan.1 plan.2");
    CHECK(result.out == "; plan 1\n" + read("out/plan.1") + "; plan 2\n" + read("out/plan.2"));
    CHECK(run("plansat validate puzzle.json --encoding forall --plan out/plan.2").code == 0);
    CHECK(run(command + "4").code == 13);
    CHECK(list("out").empty());
    write("out/plan.3", "notes\n");
    expect_error(command + "5", 36, "plan.3");
}

TEST_CASE_FIXTURE(CliFixture, "a named pipe receives all enumerated plans") {
    const ProcessResult result =
        run("mkfifo pipe; cat pipe >received & plansat solve puzzle.json --horizon 5 --plans 3 --plan-file "
            "pipe; wait");
    CHECK(contains_text(result.out, "; plan 3\n"));
    CHECK(read("received") == result.out);
}

TEST_CASE_FIXTURE(CliFixture, "streamed JSON is one object after a signal or a failed write") {
    const std::string command =
        "plansat solve $EXAMPLES/gripper/two-balls.pddl --horizon 30 --plans all --json";
    CHECK(run(signal_when_ready(command + " >report", "test -s report", "TERM")).code == 0);
    const Json report = Json::parse(read("report"));
    CHECK(report["status"] == "solved");
    CHECK(report["complete"] == false);
    CHECK(report["plan_count"] == report["plans"].size());

    const ProcessResult failure = run(command + " --plan-file plan --log plan.3");
    CHECK(failure.code == 36);
    CHECK(Json::parse(failure.out)["plans"].size() == 2);
}

TEST_CASE_FIXTURE(CliFixture,
                  "the cheapest plan within a horizon is proven cheapest only if no longer one is cheaper") {
    write_travel_task(*this);
    const std::string command = "plansat solve travel-domain.pddl travel.pddl --optimal --horizon ";
    const Json short_report = run_json(command + "2", 0);
    CHECK(short_report["cost"] == 10);
    CHECK(short_report["proven"] == Json::array());
    CHECK(short_report["cheapest_within_steps"] == 2);
    CHECK(contains_text(run(command + "2").err, "cheapest within 2 step(s)"));
    const Json long_report = run_json(command + "3 --encoding psc", 0);
    CHECK(long_report["cost"] == 7.5);
    CHECK(long_report["proven"] == Json::array({"cost"}));
    CHECK(run_json(command + "0", 13)["status"] == "no-plan-within-bound");
    CHECK(run_json(command + "0..3", 34)["status"] == "unsupported");
}

TEST_CASE_FIXTURE(CliFixture, "a limit before the optimum of a horizon is proven gives no plan") {
    const Json report =
        run_json("plansat solve endless.json --optimal --horizon 100000 --time-limit 0.2", 23);
    CHECK_FALSE(report.contains("plan"));
}

}  // namespace plansat::test
