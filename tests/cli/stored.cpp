#include "cli/cli_fixture.hpp"

namespace plansat::test {

TEST_CASE_FIXTURE(CliFixture, "formulas and models of format 1 still decode, for each kind of task file") {
    const auto cost = [&](const char* task, const char* stem) {
        return run_json(std::format("cd '{}/tests/stored' && plansat decode {} --cnf {}.cnf --model {}.model",
                                    PLANSAT_SOURCE_DIR, task, stem, stem),
                        0)["cost"];
    };
    CHECK(cost("puzzle.json", "puzzle-1") == 5);
    CHECK(cost("flood.pddl", "flood-1") == 19);
    CHECK(cost("no-metric.pddl", "no-metric-1") == 2);
    CHECK(cost("ferry.sas", "ferry-1") == 18);
}

TEST_CASE_FIXTURE(CliFixture, "iCNF, WCNF and compressed formulas of format 1 still decode") {
    const auto decode_cost = [&](const char* task, const char* formula, const char* model) {
        return run_json(std::format("cd '{}/tests/stored' && plansat decode {} --cnf {} --model {}",
                                    PLANSAT_SOURCE_DIR, task, formula, model),
                        0)["cost"];
    };
    CHECK(decode_cost("no-metric.pddl", "no-metric-1.icnf", "no-metric-1.icnf.model") == 2);
    CHECK(decode_cost("flood.pddl", "flood-1.wcnf", "flood-1.wcnf.model") == 5.5);
    CHECK(decode_cost("puzzle.json", "puzzle-1.cnf.gz", "puzzle-1.model") == 5);
    CHECK(decode_cost("ferry.sas", "ferry-1.cnf.xz", "ferry-1.model") == 18);
}

}  // namespace plansat::test
