#include "cli/cli_fixture.hpp"

namespace plansat::test {

TEST_CASE_FIXTURE(CliFixture, "each encoding makes the round trip through cadical and minisat") {
    for (const std::string encoding : {"psc", "graphplan", "sequential", "forall", "exists", "chained"}) {
        const ProcessResult result =
            run(std::format(R"(plansat encode walk.pddl --encoding {} --horizon 2 >f.cnf
            cadical --strict f.cnf | plansat decode walk.pddl --cnf f.cnf --model - | grep -v '^; step'
            minisat f.cnf model >/dev/null
            plansat decode walk.pddl --cnf <(cat f.cnf) --model model | grep -v '^; step')",
                            encoding));
        INFO(encoding, result.err);
        CHECK(result.out == std::string(walk_plan) + walk_plan);
    }
}

TEST_CASE_FIXTURE(CliFixture,
                  "a range of horizons gives one file each, and decode tells their answers apart") {
    REQUIRE(run("plansat encode puzzle.json --encoding psc --horizon 0..5:4 -o tmp/{horizon}.cnf").code == 0);
    CHECK(list("tmp") == "0.cnf 4.cnf 5.cnf");
    CHECK(contains_text(read("tmp/5.cnf"), "\np cnf 100 455\n"));
    const std::string decode = " | plansat decode puzzle.json --model - --cnf ";
    CHECK(run_json("cadical tmp/5.cnf" + decode + "tmp/5.cnf", 0)["length"] == 5);
    CHECK(run_json("cadical tmp/4.cnf" + decode + "tmp/4.cnf", 13)["status"] == "no-plan-within-bound");
    CHECK(run_json("echo s UNKNOWN" + decode + "tmp/4.cnf", 12)["status"] == "gave-up");
    CHECK(run_json("cadical tmp/5.cnf" + decode + "tmp/4.cnf", 31)["status"] == "error");
    expect_error("cadical tmp/5.cnf | plansat decode walk.pddl --model - --cnf tmp/5.cnf", 31, "task");
    expect_error("cadical tmp/5.cnf" + decode + "tmp/5.cnf --plan-file tmp/5.cnf", 36, "input file");
}

TEST_CASE_FIXTURE(CliFixture, "encode and decode refuse what cannot work") {
    expect_error("plansat encode walk.pddl", 36, "--horizon");
    expect_error("plansat encode walk.pddl --horizon 0.. -o {horizon}.cnf", 36, "--horizon");
    expect_error("plansat encode walk.pddl --horizon 0..3 -o f.cnf", 36, "{horizon}");
    expect_error("plansat decode walk.pddl --cnf - --model -", 36, "standard input");
    CHECK(run_json("plansat encode walk.pddl --horizon 1", 36)["status"] == "error");
}

TEST_CASE_FIXTURE(CliFixture, "an unsolvable task gets an unsatisfiable formula") {
    CHECK(run("plansat encode stuck.pddl --horizon 3 -o f.cnf && cadical --strict f.cnf").code == 20);
}

TEST_CASE_FIXTURE(CliFixture, "validate names the first step that fails") {
    CHECK(run_json("plansat solve walk.pddl | plansat validate walk.pddl --plan -", 0)["status"] == "valid");
    write("plan", "(walk a b)\n(walk a b)\n");
    const Json report = run_json("plansat validate walk.pddl --plan plan", 1);
    CHECK(report["status"] == "invalid");
    CHECK(report["failed_step"] == 2);
    CHECK(contains_text(report["reason"], "(at a)"));
    CHECK(contains_text(run("plansat validate walk.pddl --plan plan --trace").out, "(at b)"));
    CHECK(run("echo '(fly a c)' | plansat validate walk.pddl --plan -").code == 1);
    CHECK(run("echo '(walk a' | plansat validate walk.pddl --plan -").code == 31);
}

TEST_CASE_FIXTURE(CliFixture, "check gives the size, and takes a domain alone") {
    const Json size = run_json("plansat check walk.pddl", 0)["task"];
    CHECK(size["facts"] == 3);
    CHECK(size["operators"] == 2);
    CHECK(size["variables"] == 1);
    CHECK_FALSE(run_json("plansat check domain.pddl", 0).contains("task"));
    CHECK(contains_text(run("plansat check stuck.pddl 2>&1").out, "(at d)"));
}

TEST_CASE_FIXTURE(CliFixture, "what translate writes has the same plan") {
    CHECK(run("plansat translate walk.pddl >t.sas && plansat solve t.sas").out == walk_plan);
    CHECK(run("plansat translate walk.pddl --format json -o t.json && plansat solve t.json").out ==
          walk_plan);
}

}  // namespace plansat::test
