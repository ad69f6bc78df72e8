#include "cli/cli_fixture.hpp"

namespace plansat::test {

TEST_CASE_FIXTURE(CliFixture, "standard output is the plan file, and the summary goes to standard error") {
    const ProcessResult result = run("plansat solve domain.pddl walk.pddl --plan-file plan");
    CHECK(result.code == 0);
    CHECK(result.out == walk_plan);
    CHECK(read("plan") == walk_plan);
    for (const char* part :
         {"Plan length: 2 step(s).\n", "Plan cost: 2\n", "Total time: ", "Engine: ", "grounding"}) {
        CHECK(contains_text(result.err, part));
    }
    CHECK(run("plansat solve walk.pddl --quiet").err.empty());
}

TEST_CASE_FIXTURE(CliFixture, "with a horizon, a comment opens each step") {
    CHECK(run("plansat solve walk.pddl --horizon 0..").out ==
          "; step 0\n(walk a b)\n; step 1\n(walk b c)\n; cost = 2 (unit cost)\n");
}

TEST_CASE_FIXTURE(CliFixture, "JSON lists each horizon and the steps") {
    const Json report = run_json("plansat solve puzzle.json --encoding psc --horizon 0..9", 0);
    CHECK(report["status"] == "solved");
    CHECK(report["length"] == 5);
    CHECK(report["cost"].dump() == "5");
    CHECK(report["steps"].size() == 5);
    CHECK(report["proven"] == Json::array({"steps"}));
    CHECK(report["task"]["facts"] == 10);
    REQUIRE(report["horizons"].size() == 6);
    for (std::size_t i = 0; i <= 5; ++i) CHECK(report["horizons"][i]["result"] == (i < 5 ? "unsat" : "sat"));
}

TEST_CASE_FIXTURE(CliFixture, "each way to end without a plan has its status and its exit code") {
    const Json stuck = run_json("plansat solve stuck.pddl", 11);
    CHECK(stuck["status"] == "unsolvable");
    CHECK(contains_text(stuck["reason"], "(at d)"));
    CHECK(run_json("plansat solve stuck.pddl --horizon 3", 11)["status"] == "unsolvable");
    CHECK(run_json("plansat solve puzzle.json --horizon 0..4", 13)["status"] == "no-plan-within-bound");
    CHECK(run_json("plansat solve puzzle.json --search bfs --max-nodes 2", 12)["status"] == "gave-up");
    CHECK(run_json("plansat solve missing.pddl", 31)["status"] == "error");
}

TEST_CASE_FIXTURE(CliFixture, "an open-ended SAT run ends on an unsolvable task") {
    for (const std::string options :
         {"--engine sat", "--horizon 0..", "--encoding exists", "--proof proofs", "--solver 'cadical {}'",
          "--optimal --engine sat", "--anytime --engine sat", "--cross-check --max-nodes 1"}) {
        CHECK(run_json("plansat solve $FAULTS/two-coins.json " + options, 11)["status"] == "unsolvable");
    }
}

TEST_CASE_FIXTURE(CliFixture, "a cross-check whose search gives up prints the plan, and compares nothing") {
    const ProcessResult result = run("plansat solve $EXAMPLES/blocks/tower.pddl --cross-check --max-nodes 1");
    CHECK(result.code == 0);
    CHECK(contains_text(result.out, "; cost = 4 "));
    CHECK(contains_text(result.err, "nothing was compared"));
}

TEST_CASE_FIXTURE(CliFixture, "the initial heuristic value is in the task's units, also without a plan") {
    const std::string command =
        "plansat solve $FAULTS/initial-h-scale/problem.pddl --search astar --max-nodes 1";
    CHECK(run_json(command, 12)["initial_h"] == 2.5);
    CHECK(run_json(command + " --heuristic goalcount", 12)["initial_h"] == 1);
}

TEST_CASE_FIXTURE(CliFixture, "costs stay exact, whatever their size and digits") {
    for (const std::string options :
         {"--optimal", "--anytime", "--search astar --heuristic blind", "--search astar"}) {
        INFO(options);
        CHECK(run_json("plansat solve $FAULTS/cost-saturation/problem.pddl " + options, 0)["plan"][0] ==
              "(cheap)");
        CHECK(
            contains_text(run("plansat solve $FAULTS/float-printed-cost/problem.pddl --json " + options).out,
                          "\"cost\": 2.30000000000000004,"));
    }
    CHECK(run_json("plansat solve $FAULTS/float-printed-cost/problem.pddl --search bfs", 0)["cost"] == 100);
}

TEST_CASE_FIXTURE(CliFixture, "a mistake in a file is shown at its position") {
    expect_error("plansat solve typo.pddl", 31, "typo.pddl:3:");
    const Json diagnostic = run_json("plansat check typo.pddl", 31)["diagnostics"][0];
    CHECK(diagnostic["severity"] == "error");
    CHECK(diagnostic["line"] == 3);
    CHECK(contains_text(diagnostic["message"], "att"));
}

TEST_CASE_FIXTURE(CliFixture, "JSON stays valid when a name is not UTF-8") {
    CHECK(run_json("plansat solve $'caf\\xe9.pddl'", 31)["status"] == "error");
}

TEST_CASE_FIXTURE(CliFixture, "the log goes to a file, or to standard output as comments") {
    CHECK(run("plansat solve walk.pddl --log log").err.empty());
    CHECK(contains_text(read("log"), "Plan cost: 2\n"));
    const ProcessResult result = run("plansat solve walk.pddl --log - | tee plan");
    CHECK(result.err.empty());
    CHECK(contains_text(result.out, "\n; Plan cost: 2\n"));
    CHECK(run("plansat validate walk.pddl --plan plan").code == 0);
}

TEST_CASE_FIXTURE(CliFixture, "an anytime run writes a numbered series in place of an older one") {
    for (const char* name : {"sas_plan.1", "sas_plan.2"}) write(name, "(older)\n");
    CHECK(run("plansat solve walk.pddl --anytime").out == walk_plan);
    CHECK(read("sas_plan.1") == walk_plan);
    CHECK_FALSE(exists(path("sas_plan.2")));
}

TEST_CASE_FIXTURE(CliFixture, "a cross-check says whether it compared anything") {
    CHECK(run_json("plansat solve puzzle.json --cross-check", 0)["cross_check"]["shortest_length"] == 5);
    CHECK(contains_text(run("plansat solve endless.json --cross-check --time-limit 0.2").err,
                        "nothing was compared"));
}

}  // namespace plansat::test
