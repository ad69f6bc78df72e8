#include "cli/cli_fixture.hpp"

namespace plansat::test {

TEST_CASE_FIXTURE(CliFixture, "a wrong command line exits 36 and names the option") {
    expect_error("plansat", 36, "solve");
    expect_error("plansat slove walk.pddl", 36, "'slove'");
    expect_error("plansat solve", 36, "TASK");
    expect_error("plansat solve walk.pddl --fast", 36, "--fast");
    for (const std::string value :
         {"--horizon 5..3", "--horizon 0..9:0", "--horizon=-1", "--horizon 3:2", "--horizon x",
          "--encoding best", "--time-limit 0", "--time-limit nan", "--time-limit 5m", "--memory-limit 500",
          "--threads 0", "--seed 1.5", "--solver cadical", "--solver \"'cadical {}\"", "--plan-file ''",
          "--plans 0", "--plans many"}) {
        expect_error("plansat solve walk.pddl " + value, 36, value.substr(0, value.find_first_of(" =")));
    }
}

TEST_CASE_FIXTURE(CliFixture, "options that contradict each other are an error") {
    for (const std::string options : {"--engine search --horizon 3",
                                      "--engine sat --search bfs",
                                      "--encoding psc --heuristic ff",
                                      "--heuristic ff --search bfs",
                                      "--optimal --search gbfs",
                                      "--optimal --heuristic hadd",
                                      "--optimal --encoding forall",
                                      "--optimal --horizon 3..",
                                      "--anytime --horizon 3",
                                      "--anytime --optimal",
                                      "--cross-check --engine search",
                                      "--jobs 2",
                                      "--work-dir here",
                                      "--max-depth 3",
                                      "--plain",
                                      "--max-nodes 5 --engine sat",
                                      "--proof p --solver 'cadical {}'",
                                      "--json --log -",
                                      "--plans 2",
                                      "--plans 2 --horizon 2..3",
                                      "--plans 2 --horizon 2 --optimal",
                                      "--plans all --horizon 2 --cross-check",
                                      "--plans 2 --horizon 2 --solver 'cadical {}'",
                                      "--optimal --horizon 2 --proof p"}) {
        const ProcessResult result = run("plansat solve walk.pddl " + options);
        INFO(options);
        CHECK(result.code == 36);
        CHECK(contains_text(result.err, options.substr(0, options.find(' '))));
    }
    expect_error("plansat solve walk.pddl --drop frame", 36, "--drop");
}

TEST_CASE_FIXTURE(CliFixture, "options imply their engine and their defaults") {
    CHECK(run_json("plansat solve walk.pddl --horizon 2", 0)["encoding"] == "forall");
    CHECK(run_json("plansat solve walk.pddl --encoding exists", 0)["engine"] == "sat");
    CHECK(run_json("plansat solve walk.pddl --cross-check", 0)["encoding"] == "sequential");
    CHECK(run_json("plansat solve walk.pddl --heuristic goalcount", 0)["engine"] == "search");
    CHECK(contains_text(run_json("plansat solve walk.pddl --search astar", 0)["proven"].dump(), "cost"));
    CHECK(contains_text(run_json("plansat solve walk.pddl --optimal --engine sat", 0)["proven"].dump(),
                        "cost"));
}

TEST_CASE_FIXTURE(CliFixture, "a wrong command line is JSON too") {
    const Json report = run_json("plansat solve walk.pddl --horizon 5..3", 36);
    CHECK(report["status"] == "error");
    CHECK(contains_text(report["diagnostics"][0]["message"], "5..3"));
}

TEST_CASE_FIXTURE(CliFixture, "the version names CaDiCaL") {
    const ProcessResult result = run("plansat --version");
    CHECK(result.code == 0);
    CHECK(contains_text(result.out, "CaDiCaL"));
}

TEST_CASE_FIXTURE(CliFixture,
                  "every command has examples, and its options are in the manual and the man page") {
    for (const std::string command :
         {"solve", "encode", "decode", "validate", "check", "translate", "explain", "compare"}) {
        const ProcessResult result =
            run(std::format(R"(set -e; plansat {0} --help >help; grep -q 'plansat {0} [a-z]' help
            for option in $(grep -oE -e '--[a-z-]+' help); do
                grep -qwe $option "$EXAMPLES/../docs/command-line.md" || echo "manual: $option"
                tr -d '\\' <"$EXAMPLES/../packaging/plansat.1.in" | grep -qwe $option || echo "man: $option"
            done)",
                            command));
        INFO(command);
        CHECK(result.code == 0);
        CHECK_MESSAGE(result.out.empty(), result.out);
    }
}

}  // namespace plansat::test
