#include "cli/cli_fixture.hpp"

namespace plansat::test {

TEST_CASE_FIXTURE(CliFixture, "the time limit ends every engine with the usual report") {
    for (const std::string options : {"", "--engine sat", "--horizon 0..", "--optimal", "--anytime"}) {
        const Json report = run_json("plansat solve endless.json --time-limit 0.15 " + options, 23);
        CHECK(report["status"] == "time-limit");
        CHECK_FALSE(report.contains("plan"));
    }
}

TEST_CASE_FIXTURE(CliFixture, "the time limit holds while a read or a write hangs") {
    CHECK(run("mkfifo silent; plansat validate walk.pddl --plan silent --time-limit 0.1").code == 23);
    CHECK(run("plansat solve walk.pddl --plan-file silent --time-limit 0.1").code == 23);
}

TEST_CASE_FIXTURE(CliFixture, "the time limit holds with a log that has no reader, and with a full pipe") {
    CHECK(run_json("mkfifo log; plansat solve endless.json --log log --time-limit 0.2", 23)["status"] ==
          "time-limit");
    write("long.json", make_counter_task(14));
    CHECK(run("mkfifo pipe; exec 3<>pipe; plansat solve long.json --search bfs --time-limit 1 >pipe").code ==
          23);
}

TEST_CASE_FIXTURE(CliFixture, "the phase that a limit interrupts is counted") {
    const Json report = run_json("mkfifo silent; plansat solve silent --time-limit 0.3", 23);
    CHECK(report["seconds"]["reading"] > report["seconds"]["total"].get<double>() / 2);
    CHECK(report["cpu_seconds"] < report["seconds"]["total"]);
}

TEST_CASE_FIXTURE(CliFixture, "a limit during grounding names the action with the most instances") {
    std::string objects;
    for (int i = 0; i < 90; ++i) objects += std::format(" o{}", i);
    write("wide.pddl",
          "(define (domain d) (:predicates (p ?a ?b ?c ?d))"
          " (:action spread :parameters (?a ?b ?c ?d) :effect (p ?a ?b ?c ?d)))"
          "(define (problem q) (:domain d) (:objects" +
              objects + ") (:init) (:goal (p o1 o2 o3 o4)))");
    for (const std::string command : {"solve", "check"}) {
        const Json report = run_json("plansat " + command + " wide.pddl --time-limit 0.5", 23);
        CHECK(contains_text(report["reason"], "'spread'"));
        CHECK(contains_text(report["reason"], "?d: 90 objects"));
    }
}

TEST_CASE_FIXTURE(CliFixture, "a limit leaves no half-written file") {
    const std::string before = list(".");
    CHECK(run("plansat encode endless.json --horizon 1000000 -o big.cnf --time-limit 0.1").code == 23);
    CHECK(list(".") == before);
}

// The sanitizers need more address space than any limit allows.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
TEST_CASE_FIXTURE(CliFixture, "the memory limit gives exit 22 and a report") {
    CHECK(run_json("plansat solve endless.json --search bfs --memory-limit 20M", 22)["status"] ==
          "memory-limit");
    CHECK(run_json("plansat solve endless.json --memory-limit 1K", 22)["status"] == "memory-limit");
    CHECK(run_json("plansat solve endless.json --horizon 50000 --memory-limit 30M", 22)["status"] ==
          "memory-limit");
    CHECK(run_json("plansat solve endless.json --encoding exists --memory-limit 12M", 22)["status"] ==
          "memory-limit");
    CHECK(run_json("ulimit -v 90000; plansat solve endless.json --search bfs", 22)["status"] ==
          "memory-limit");
    CHECK(run("plansat solve walk.pddl --memory-limit 20M").out == walk_plan);
}

TEST_CASE_FIXTURE(CliFixture, "thread stacks do not count against the memory limit") {
    write("long.json", make_counter_task(14));
    CHECK(run_json("ulimit -s 262144; plansat solve long.json --threads 3 --memory-limit 256M",
                   0)["length"] == 16'383);
}
#endif

TEST_CASE_FIXTURE(CliFixture, "a horizon past the stated limit is refused") {
    expect_error("plansat solve puzzle.json --horizon 1000000000", 31, "2^31");
    expect_error("plansat encode puzzle.json --horizon 1000000000", 31, "2^31");
    expect_error("plansat encode puzzle.json --horizon 99999999999", 31, "2^31");
}

TEST_CASE_FIXTURE(CliFixture, "a signal ends the run with a report") {
    const auto stop = [&](const char* signal) {
        return run("rm -f log; " + signal_when_ready("plansat solve endless.json --json --log log",
                                                     "grep -q Task log", signal));
    };
    for (const char* signal : {"INT", "TERM"}) {
        const ProcessResult result = stop(signal);
        CHECK(result.code == 130);
        CHECK(Json::parse(result.out)["status"] == "interrupted");
        CHECK(contains_text(read("log"), "Total time: "));
    }
    CHECK(stop("XCPU").code == 23);
}

TEST_CASE_FIXTURE(CliFixture, "a signal after an anytime plan prints that plan") {
    // The jump is expensive, and whether counting is cheaper would take too long to decide.
    Json task = Json::parse(make_counter_task(40));
    task["operators"].push_back({{"name", "jump"},
                                 {"pre", task["init"]},
                                 {"add", task["goal"]},
                                 {"del", task["init"]},
                                 {"cost", 1'000'000'000}});
    write("jump.json", task.dump());
    const ProcessResult result =
        run(signal_when_ready("plansat solve jump.json --anytime --plan-file plan", "test -e plan.1", "INT"));
    CHECK(result.code == 0);
    CHECK(result.out == "(jump)\n; cost = 1000000000 (general cost)\n");
    CHECK(read("plan") == result.out);
}

TEST_CASE_FIXTURE(CliFixture, "a failed write is a clear error") {
    expect_error("plansat solve endless.json --plan-file missing/plan", 32, "missing/plan");
    expect_error("plansat solve endless.json --anytime --plan-file missing/plan", 32, "missing/plan");
    expect_error("plansat solve endless.json --log missing/log", 32, "missing/log");
    expect_error("plansat solve walk.pddl >/dev/full", 32, "No space left");
    expect_error("plansat solve walk.pddl --plan-file /dev/full", 32, "No space left");
    expect_error("set -o pipefail; plansat encode endless.json --horizon 5000 | true", 32, "Broken pipe");
    const std::string before = list(".");
    expect_error("ulimit -f 8; plansat encode endless.json --horizon 500 -o big.cnf", 32, "big.cnf");
    CHECK(list(".") == before);
}

TEST_CASE_FIXTURE(CliFixture, "devices and pipes are written in place") {
    CHECK(run("plansat solve walk.pddl --plan-file /dev/null --log /dev/null && test -c /dev/null").code ==
          0);
    CHECK(run("mkfifo pipe; plansat solve walk.pddl --plan-file pipe >/dev/null & cat pipe; wait").out ==
          walk_plan);
    CHECK(is_fifo(path("pipe")));
    CHECK(run("plansat solve walk.pddl --plan-file /dev/stdout").out == walk_plan);
}

TEST_CASE_FIXTURE(CliFixture, "no input file is overwritten, under any name") {
    const std::string domain = read("domain.pddl");
    REQUIRE(run("ln -s domain.pddl link; ln domain.pddl plan.1; ln domain.pddl 2.cnf").code == 0);
    for (const std::string command :
         {"solve walk.pddl --plan-file domain.pddl", "solve walk.pddl --log link",
          "translate walk.pddl -o ./link", "solve walk.pddl --anytime --plan-file plan",
          "encode walk.pddl --horizon 0..3 -o {horizon}.cnf"}) {
        expect_error("plansat " + command, 36, "input file");
    }
    CHECK(read("domain.pddl") == domain);
    expect_error("plansat solve walk.pddl --plan-file same --log same", 36, "log");
}

}  // namespace plansat::test
