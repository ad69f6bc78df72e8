// A run removes only stale results, and only once it has a result of its own.
#include "cli/cli_fixture.hpp"

namespace plansat::test {

TEST_CASE_FIXTURE(CliFixture,
                  "an anytime series that holds another kind of file is refused before the work") {
    write("tmp/target", walk_plan);
    for (const std::string create : {"echo notes >tool.7", "ln -s tmp/target tool.7", "mkdir tool.7",
                                     "touch tool.7", "echo '(define (domain d))' >tool.7"}) {
        write("tool.1", walk_plan);
        expect_error("rm -rf tool.7; " + create + "; plansat solve walk.pddl --anytime --plan-file tool", 36,
                     "tool.7");
        CHECK(exists(symlink_status(path("tool.7"))));
        CHECK(read("tool.1") == walk_plan);
        CHECK(read("tmp/target") == walk_plan);
    }
}

TEST_CASE_FIXTURE(CliFixture, "an anytime run removes the whole older series, across gaps") {
    for (const char* name : {"tmp/p.2", "tmp/p.10", "tmp/p.010", "tmp/p.2.txt"}) write(name, "(old)\n");
    CHECK(run("plansat solve walk.pddl --anytime --plan-file tmp/p").code == 0);
    CHECK(list("tmp") == "p p.010 p.1 p.2.txt");
    CHECK(run("plansat solve stuck.pddl --anytime --plan-file tmp/p").code == 11);
    CHECK(list("tmp") == "p.010 p.2.txt");
}

TEST_CASE_FIXTURE(CliFixture, "a run that fails on its options or inputs changes no file") {
    write("keep.1", walk_plan);
    for (const std::string command :
         {"decode walk.pddl --cnf typo --model typo", "solve walk.pddl --solver 'kisat {}' --log log",
          "solve typo.pddl --anytime --log log",
          "solve $FAULTS/initial-h-scale/problem.pddl --optimal --engine sat --log log",
          "solve puzzle.json --horizon 1000000000", "solve walk.pddl --log log --proof walk.pddl/proofs"}) {
        write("keep", walk_plan);
        write("log", "older log");
        INFO(command);
        CHECK(run("plansat " + command + " --plan-file keep").code > 30);
        CHECK(read("keep") == walk_plan);
        CHECK(read("keep.1") == walk_plan);
        CHECK(read("log") == "older log");
    }
}

TEST_CASE_FIXTURE(CliFixture, "without a plan, an older plan is removed and any other file is kept") {
    write("plan", walk_plan);
    write("notes", "notes");
    CHECK(run("plansat solve stuck.pddl --plan-file plan").code == 11);
    CHECK_FALSE(exists(path("plan")));
    CHECK(run("plansat solve stuck.pddl --plan-file notes").code == 11);
    CHECK(read("notes") == "notes");
    CHECK(run("plansat solve walk.pddl --plan-file notes").code == 0);
    CHECK(read("notes") == walk_plan);
}

TEST_CASE_FIXTURE(CliFixture, "a rewritten plan file keeps its mode") {
    write("plan", walk_plan);
    CHECK(run("chmod 600 plan; plansat solve walk.pddl --plan-file plan >/dev/null; stat -c %a plan").out ==
          "600\n");
}

TEST_CASE_FIXTURE(CliFixture, "a proof directory holds the files of one run, and keeps all others") {
    REQUIRE(run("plansat solve puzzle.json --proof proofs").code == 0);
    write("proofs/notes", "notes");
    REQUIRE(run("plansat solve walk.pddl --proof proofs").code == 0);
    CHECK(list("proofs") == "horizon-0.cnf horizon-0.drat horizon-1.cnf horizon-1.drat notes");
    CHECK(run("plansat solve stuck.pddl --proof proofs").code == 11);
    CHECK(list("proofs") == "notes");
    write("proofs/horizon-0.cnf", "p cnf 0 0\n");
    expect_error("plansat solve walk.pddl --proof proofs", 36, "horizon-0.cnf");
    CHECK(read("proofs/horizon-0.cnf") == "p cnf 0 0\n");
}

}  // namespace plansat::test
