#include "cli/cli_fixture.hpp"

namespace plansat::test {
namespace {

class FaultInputs : public CliFixture {
public:
    FaultInputs() {
        std::filesystem::copy(PLANSAT_SOURCE_DIR "/tests/faults", path("faults"),
                              std::filesystem::copy_options::recursive);
    }
};

TEST_CASE_FIXTURE(FaultInputs, "validate --encoding rejects a step with a declared operator mutex") {
    const std::string command = "plansat validate puzzle.json --plan faults/missionaries-one-step.plan";
    CHECK(run(command).code == 0);
    const std::string reason = run_json(command + " --encoding psc", 1)["reason"];
    CHECK(contains_text(reason, "(gd(B,M1,C1))"));
    CHECK(contains_text(reason, "(dg(B,M1))"));

    write("parallel.plan", "; step 0\n(x)\n(y)\n");
    for (const char* encoding : {"psc", "graphplan", "sequential", "forall", "exists", "chained"}) {
        const std::string arguments = std::format("faults/operator-mutex.json --encoding {}", encoding);
        CHECK(run_json(std::format("plansat validate {} --plan parallel.plan", arguments),
                       1)["failed_step"] == 2);
        CHECK(run(std::format("plansat solve {0} --horizon 0.. | plansat validate {0} --plan -", arguments))
                  .code == 0);
    }
}

TEST_CASE_FIXTURE(FaultInputs, "validate reads time stamps, Madagascar's rounds and wrapped lines") {
    const std::string tower = "plansat validate $EXAMPLES/blocks/tower.pddl --plan faults/";
    CHECK(run_json(tower + "tower-equal-stamps.plan", 1)["failed_step"] == 2);
    CHECK(run_json(tower + "tower-wrapped-line.plan", 0)["length"] == 4);
    CHECK(run_json("cd faults/madagascar-rounds && plansat validate problem.pddl --plan rounds.plan",
                   0)["length"] == 14);
}

TEST_CASE_FIXTURE(FaultInputs, "validate accepts the plan of a domain with duplicate action names") {
    CHECK(run("cd faults/duplicate-action-plan && plansat solve problem.pddl | "
              "plansat validate problem.pddl --plan -")
              .out == "The plan is valid: 10 actions, cost 10.\n");
}

TEST_CASE_FIXTURE(CliFixture, "each name of a model survives plan text, .sas and .json") {
    const std::vector<std::string> names{"go",   "go ",      " go",     "a b",          "a  b",
                                         "a\tb", "a\u00A0b", "a(b)",    "a;b",          ")",
                                         ",",    "a) (b",    "go\\x20", "end_variable", "Go",
                                         "1: x", "x [1]",    "\"q\\",   "()",           "\u201Cq\u201D"};
    Json model{{"propositions", names}, {"init", Json::array()}, {"goal", names}};
    Json previous = Json::array();
    Json expected_plan;
    for (const std::string& name : names) {
        model["operators"].push_back({{"name", name}, {"pre", previous}, {"add", Json::array({name})}});
        previous = Json::array({name});
        expected_plan.push_back('(' + name + ')');
    }
    model["operators"].push_back({{"name", "no-op"}, {"pre", Json::array()}, {"add", Json::array()}});
    write("names.json", model.dump());
    REQUIRE(
        run("plansat translate names.json -o names.sas && plansat translate names.sas -o copy.json").code ==
        0);
    for (const char* file : {"names.json", "names.sas", "copy.json"}) {
        CHECK(run_json(std::format("plansat solve {}", file), 0)["plan"] == expected_plan);
        CHECK(
            run_json(std::format("(echo '(no-op)'; plansat solve {0}) | plansat validate {0} --plan -", file),
                     0)["length"] == names.size() + 1);
    }
}

TEST_CASE_FIXTURE(FaultInputs,
                  "translate refuses to lose operator mutexes or to use a misleading extension") {
    expect_error("plansat translate faults/operator-mutex.json -o t.sas", 34, "operator mutexes");
    for (const char* file : {"t.cnf", "t.sas.gz", "t.json.xz", "t.PDDL"}) {
        expect_error(std::format("plansat translate walk.pddl -o {}", file), 36, file);
        CHECK_FALSE(std::filesystem::exists(path(file)));
    }
    expect_error("plansat translate walk.pddl -o t.sas --format json", 36, "contradicts");
    expect_error("plansat translate walk.pddl -o t.json --format sas", 36, "contradicts");
    CHECK_FALSE(std::filesystem::exists(path("t.sas")));
}

TEST_CASE_FIXTURE(FaultInputs,
                  "translate puts a derived variable without rules below the rules that negate it") {
    const std::string text = run("plansat translate faults/ruleless-axiom.sas").out;
    CHECK(contains_text(text, "\n0\n2\nAtom never()"));
    CHECK(contains_text(text, "\n1\n2\nAtom g()"));
    CHECK(run_json("plansat translate faults/ruleless-axiom.sas -o t.sas && plansat solve t.sas",
                   0)["cost"] == 1);
}

}  // namespace
}  // namespace plansat::test
