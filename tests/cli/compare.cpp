#include <format>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "shared/sandbox.hpp"

namespace plansat::test {
namespace {

std::map<std::string, nlohmann::json> run_comparison(const Sandbox& sandbox, const std::string& words) {
    const ProcessResult result = sandbox.run("plansat compare --json " + words);
    INFO(result.err);
    REQUIRE(result.code == 0);
    std::map<std::string, nlohmann::json> rows;
    const nlohmann::json report = nlohmann::json::parse(result.out);
    for (const nlohmann::json& row : report["rows"]) rows[row["name"].get<std::string>()] = row;
    return rows;
}

TEST_CASE("compare gives the course's figures for Gripper") {
    const Sandbox sandbox;
    auto rows = run_comparison(sandbox, "$EXAMPLES/gripper/two-balls.pddl");
    CHECK(rows.size() == 15);
    CHECK(rows["forall"]["steps"] == 3);
    CHECK(rows["exists"]["steps"] == 2);
    CHECK(rows["sequential"]["proven"] == nlohmann::json{"steps", "length", "cost"});
    CHECK(rows["astar lmcut"]["length"] == 5);
    CHECK(rows["astar ff"]["proven"].empty());
    CHECK(rows["astar lmcut"]["expanded"] < rows["astar blind"]["expanded"]);
    CHECK(sandbox.run("plansat compare $EXAMPLES/gripper/two-balls.pddl | grep -c solved").out == "15\n");
}

TEST_CASE("a row of compare that hits a limit says so, and the others still run") {
    // Forty switches: 2^40 states for a blind search, and one step for a formula.
    nlohmann::json model{{"init", nlohmann::json::array()}};
    for (int i = 0; i < 40; ++i) {
        const std::string name = std::format("on{}", i);
        model["propositions"].push_back(name);
        model["goal"].push_back(name);
        model["operators"].push_back(
            {{"name", "set-" + name}, {"pre", nlohmann::json::array()}, {"add", {name}}});
    }
    const Sandbox sandbox;
    sandbox.write("switches.json", model.dump());
    auto rows = run_comparison(sandbox, "switches.json --time-limit 6");
    CHECK(rows["bfs"]["status"] == "time-limit");
    CHECK(!rows["bfs"].contains("length"));
    CHECK(rows["gbfs ff"]["length"] == 40);
    CHECK(rows["forall"]["steps"] == 1);
}

}  // namespace
}  // namespace plansat::test
