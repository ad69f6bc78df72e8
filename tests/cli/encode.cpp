#include <format>

#include "cli/cli_fixture.hpp"

namespace plansat::test {

TEST_CASE_FIXTURE(CliFixture, "only --break-symmetries removes plans") {
    // With one operator a step, either ball can be picked first.
    const auto count_first_picks = [&](const std::string& options) {
        return run("plansat encode $EXAMPLES/gripper/two-balls.pddl --encoding sequential --horizon 5 -o "
                   "f.cnf " +
                   options + R"(
            for variable in $(awk '$2 == "operator" && $4 == "(pick" && $6 ~ /a$/ { print $3 }' f.cnf); do
                { cat f.cnf; echo $variable 0; } | cadical --force -q -n
            done | grep -cx 's SATISFIABLE')")
            .out;
    };
    CHECK(count_first_picks("") == "4\n");  // two balls, two grippers
    CHECK(count_first_picks("--break-symmetries") == "1\n");
}

TEST_CASE_FIXTURE(CliFixture, "the options line regenerates the formula") {
    const std::string task = " $EXAMPLES/gripper/two-balls.pddl ";
    for (const std::string& command :
         {"encode" + task + "--horizon 2 -o horizon-2.cnf",
          "encode" + task + "--horizon 2 --break-symmetries -o horizon-2.cnf",
          "encode" + task + "--horizon 2 --as-written --drop frame -o horizon-2.cnf",
          "encode" + task + "--horizon 2 --encoding exists --plain -o horizon-2.cnf",
          "solve" + task + "--proof .",
          "solve" + task + R"(--horizon 2 --solver "sh -c 'cp {} .; cadical {}'")"}) {
        INFO(command);
        CHECK(run(std::format("rm -f horizon-*; plansat {}; plansat encode{}"
                              "$(sed -n 's/^c options //p' horizon-2.cnf) | cmp - horizon-2.cnf",
                              command, task))
                  .code == 0);
    }
    CHECK(run("plansat encode walk.pddl --horizon 2 --horizon 2").code == 0);
    expect_error("plansat encode walk.pddl --horizon 2 --horizon 3", 36, "--horizon");
}

TEST_CASE_FIXTURE(CliFixture, "--drop leaves out one family and keeps the others") {
    const auto get_clauses = [&](const std::string& options) {
        return run("plansat encode $EXAMPLES/gripper/two-balls.pddl --horizon 3 " + options + " | grep -v ^c")
            .out;
    };
    CHECK(get_clauses("--break-symmetries --drop symmetry") == get_clauses(""));
    CHECK(get_clauses("--drop trigger") == get_clauses(""));
    CHECK(get_clauses("--drop invariant") != get_clauses(""));
    CHECK(get_clauses("--drop landmark").size() < get_clauses("").size());
    CHECK(get_clauses("--plain --drop invariant") == get_clauses("--plain"));
    CHECK(get_clauses("--break-symmetries --drop invariant").size() > get_clauses("--plain").size());
    CHECK(get_clauses("--plain") != get_clauses(""));
    expect_error("plansat encode walk.pddl --horizon 2 --break-symmetries --encoding exists", 36,
                 "--break-symmetries");
    expect_error("plansat encode walk.pddl --horizon 2 --break-symmetries --plain", 36, "--plain");
}

TEST_CASE_FIXTURE(CliFixture, "the extension selects the format, or the name is refused") {
    REQUIRE(run("plansat encode walk.pddl --horizon 2 -o tmp/f.mzn").code == 0);
    CHECK(contains_text(read("tmp/f.mzn"), "solve satisfy"));
    for (const std::string output : {"f.cnf.bz2", "f.cnf.gz.xz", "f.sas.GZ", "f.wcnf.gz --format icnf",
                                     "f.cnf --format minizinc", "g.mzn --format dimacs"})
        expect_error("plansat encode walk.pddl --horizon 2 -o tmp/" + output, 36, "extension");
    CHECK(list("tmp") == "f.mzn");
}

}  // namespace plansat::test
