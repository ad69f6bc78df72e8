#include "cli/cli_fixture.hpp"

namespace plansat::test {
namespace {

/// `./solver` is a script. It gets the formula as `$1`, and the horizon as `$horizon`.
class SolverFixture : public CliFixture {
public:
    static constexpr const char* solve = "plansat solve puzzle.json --encoding psc --solver './solver {}'";

    void write_solver(const std::string& script) const {
        write("solver", "#!/bin/bash\nhorizon=$(basename \"$1\" | tr -cd 0-9)\n" + script + "\n");
        permissions(path("solver"), std::filesystem::perms::owner_all);
    }

    /// The scripts note their ids in `pids`. An orphan that no one has reaped yet counts as gone.
    void check_no_leftovers() const {
        CHECK(list("tmp").empty());
        CHECK(run(R"(test -s pids || exit 2; for id in $(<pids); do for try in {1..200} last; do
                         grep -qs '^State:.[RSD]' /proc/$id/status || break; [ $try = last ] && exit 1; sleep 0.01
                     done; done; true)")
                  .code == 0);
    }
};

}  // namespace

TEST_CASE_FIXTURE(CliFixture, "real solvers find the first horizon with a plan") {
    for (const std::string solver : {"'cadical {}'", "'cadical -q {}' --jobs 3", "'picosat {}'",
                                     "'cryptominisat5 {}'", R"("sh -c 'minisat {} /dev/fd/3 3>&1 >&2'")"}) {
        const Json report = run_json("plansat solve puzzle.json --encoding psc --solver " + solver, 0);
        CHECK(report["length"] == 5);
        CHECK(report["proven"] == Json::array({"steps"}));
        REQUIRE(report["horizons"].size() == 6);
        CHECK(report["horizons"][5]["clauses"] == 455);
        CHECK(list("tmp").empty());
    }
    CHECK(run_json("plansat solve puzzle.json --solver 'cadical {}' --horizon 0..4 --jobs 2", 13)["horizons"]
              .size() == 5);
}

TEST_CASE_FIXTURE(SolverFixture,
                  "a longer horizon that answers first does not win, and obsolete jobs are stopped") {
    // Each waits for the next: a plan at 6 would otherwise stop 7 before it has begun.
    write_solver(R"(echo $$ >>pids
              await() { until [ -e $1 ]; do sleep 0.01; done; }
              case $horizon in
                  5) await six; cadical "$1" ;;
                  6) await seven; cadical "$1"; touch six ;;
                  7) trap '' TERM; touch seven; exec sleep 600 ;;
              esac)");
    const Json report = run_json(std::string(solve) + " --horizon 5..7 --jobs 3", 0);
    CHECK(report["horizons"].size() == 1);
    CHECK(report["horizons"][0]["horizon"] == 5);
    check_no_leftovers();
}

TEST_CASE_FIXTURE(SolverFixture, "an unknown horizon proves nothing, and the run goes on") {
    write_solver(R"(if [ $horizon = 4 ]; then echo s UNKNOWN; else cadical "$1"; fi)");
    const Json report = run_json(solve, 0);
    CHECK(report["horizons"][4]["result"] == "unknown");
    CHECK(report["proven"].empty());
    CHECK(run_json(std::string(solve) + " --horizon 3..4", 12)["status"] == "gave-up");
}

TEST_CASE_FIXTURE(CliFixture, "a real solver that reaches its own limit leaves the horizon unknown") {
    // 24 pigeons and 23 holes: no solver refutes this within its limit.
    write("holes.pddl", R"((define (domain holes) (:types pigeon hole) (:predicates (free ?h) (placed ?p))
        (:action put :parameters (?p - pigeon ?h - hole) :precondition (free ?h)
         :effect (and (placed ?p) (not (free ?h))))))");
    std::string objects;
    std::string initial_state;
    for (int i = 0; i < 24; ++i) {
        objects += std::format(" p{0} - pigeon h{0} - hole", i);
        if (i > 0) initial_state += std::format(" (free h{})", i);
    }
    write("pigeons.pddl", std::format("(define (problem p) (:domain holes) (:objects{}) (:init{})"
                                      " (:goal (forall (?p - pigeon) (placed ?p))))",
                                      objects, initial_state));
    const std::string task = " holes.pddl pigeons.pddl ";
    REQUIRE(run("plansat encode" + task + "--plain --horizon 3 -o f.cnf").code == 0);
    for (const std::string solver : {"cadical -t 1 $1", "cadical -q -c 10 $1",
                                     "cryptominisat5 --maxconfl 10 $1", "cryptominisat5 --maxtime 0.1 $1",
                                     "minisat -cpu-lim=1 $1 /dev/fd/3 3>&1 >&2", "picosat -l 10 $1"}) {
        write("solver.sh", solver);
        const Json report = run_json(
            "plansat solve" + task + "--plain --horizon 3..4 --jobs 2 --solver 'sh solver.sh {}'", 12);
        CHECK(report["horizons"].size() == 2);
        CHECK(report["horizons"][1]["result"] == "unknown");
        CHECK(run_json("sh solver.sh f.cnf | plansat decode" + task + "--cnf f.cnf --model -",
                       12)["status"] == "gave-up");
    }
}

// The sanitizers need more address space than any limit allows.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
TEST_CASE_FIXTURE(SolverFixture, "a solver has the user's own memory limit") {
    write_solver(R"(ulimit -S -d >limit; cadical "$1")");
    CHECK(run("ulimit -S -d 500000; " + std::string(solve) + " --memory-limit 100M").code == 0);
    CHECK(read("limit") == "500000\n");
}
#endif

TEST_CASE_FIXTURE(SolverFixture,
                  "a solver that misbehaves is an error, and never means that there is no plan") {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"echo last words >&2; kill -SEGV $$", "last words"},
        {"echo s UNSATISFIABLE; kill -KILL $$", "signal 9"},
        {"echo s UNSATISFIABLE; exit 1", "code 1"},
        {"echo s UNSATISFIABLE; exit 10", "code 10"},
        {"exit 20", "code 20"},
        {"echo gibberish", "gibberish"},
        {"echo s SATISFIABLE; echo v $(seq -100 -1) 0", "v -100"},
        {R"(cadical -q "$1" | sed 's/ 0$//')", "s SATISFIABLE"},
    };
    for (const auto& test_case : cases) {
        write_solver(test_case.first);
        expect_error(std::string(solve) + " --horizon 5", 32, test_case.second);
        CHECK(list("tmp").empty());
    }
    expect_error("plansat solve puzzle.json --solver 'no-such-solver {}'", 32, "no-such-solver");
}

TEST_CASE_FIXTURE(SolverFixture, "solvers and their children are gone after an interrupt") {
    write_solver("trap '' TERM; sleep 600 & echo $$ $! >>pids; wait");
    CHECK(run(signal_when_ready(std::string(solve) + " --horizon 5.. --jobs 2", "[ $(wc -l <pids) = 2 ]",
                                "INT"))
              .code == 130);
    check_no_leftovers();
}

TEST_CASE_FIXTURE(CliFixture, "the command honours quotes, and a file name stays a file name") {
    const ProcessResult result = run(R"(ln -s $(command -v cadical) 'my solver'
        plansat solve walk.pddl --solver '"./my solver" {}' --work-dir 'a b;touch $x')");
    CHECK(result.code == 0);
    CHECK(list("a b;touch $x").empty());
}

TEST_CASE_FIXTURE(CliFixture, "each refuted horizon has its formula and a proof, those below a bound too") {
    CHECK(run_json("plansat solve walk.pddl --proof new/proofs", 0)["length"] == 2);
    CHECK(list("new/proofs") == "horizon-0.cnf horizon-0.drat horizon-1.cnf horizon-1.drat");
    expect_error("plansat solve endless.json --proof walk.pddl/proofs", 32, "walk.pddl/proofs");
}

}  // namespace plansat::test
