// `explain` as users run it. The expected figures are the course's.

#include <format>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "shared/sandbox.hpp"

namespace plansat::test {
namespace {

using Json = nlohmann::json;

Json run_explain(const std::string& arguments, const Sandbox& sandbox = Sandbox()) {
    const ProcessResult result = sandbox.run("plansat explain --json " + arguments);
    INFO(result.err);
    REQUIRE(result.code == 0);
    return Json::parse(result.out);
}

Json explain_missionaries(const std::string& options) {
    return run_explain("$EXAMPLES/missionaries.json " + options);
}

/// Both operators delete `coin`, which no proposition mutex of the model implies.
constexpr std::string_view one_coin =
    R"({"propositions": ["coin", "tea", "cake"], "init": ["coin"], "goal": ["tea", "cake"],
    "operators": [{"name": "buy-tea", "pre": ["coin"], "add": ["tea"], "del": ["coin"]},
                  {"name": "buy-cake", "pre": ["coin"], "add": ["cake"], "del": ["coin"]}],
    "operator_mutexes": [["buy-tea", "buy-cake"]]})";

}  // namespace

TEST_CASE("the missionaries have the course's formula and 48 plans") {
    const Json json = explain_missionaries("");
    CHECK(json["status"] == "solved");
    CHECK(json["horizon"] == 5);
    CHECK(json["plans"] == 48);
    CHECK(json["variables"] == 100);
    CHECK(json["clauses"] == 455);
    CHECK(json["families"] ==
          Json::parse(R"({"initial": 10, "goal": 5, "precondition": 110, "postcondition": 110,
        "frame": 50, "proposition-mutex": 30, "operator-mutex": 140})"));
    CHECK(json["states"].size() == 6);
}

TEST_CASE("at horizon 4 the four people form the goal core, and not the boat") {
    const Json json = explain_missionaries("--horizon 4");
    CHECK(json["status"] == "no-plan-within-bound");
    CHECK(json["reason"] == "The goals d(M1), d(M2), d(C1) and d(C2) cannot hold together after 4 steps.");
    CHECK_FALSE(json.contains("plan"));
}

TEST_CASE("a dropped family gives a spurious plan at the course's horizon, and never a plan") {
    const std::map<std::string, int> horizons{
        {"frame", 1}, {"operator-mutex", 1}, {"precondition", 2}, {"proposition-mutex", 2}};
    for (const auto& [family, horizon] : horizons) {
        const Json json = explain_missionaries("--show verdict --drop " + family);
        CHECK(json["horizon"] == horizon);
        CHECK(json["status"] == "invalid");
        CHECK(json.contains("failed_step"));
        CHECK_FALSE(json.contains("plan"));
    }
}

TEST_CASE("a spurious plan is shown where there are valid ones too") {
    CHECK(explain_missionaries("--show verdict --drop proposition-mutex --horizon 5")["status"] == "invalid");
}

TEST_CASE("the textbook's families suffice for its puzzle, but not for a task that needs deletes") {
    const Json puzzle = explain_missionaries("--as-written");
    CHECK(puzzle["clauses"] == 455);
    CHECK(puzzle["plans"] == 48);
    CHECK(puzzle["bogus_plans"] == 0);

    const Sandbox sandbox;
    sandbox.write("coin.json", one_coin);
    CHECK(run_explain("coin.json", sandbox)["status"] == "unsolvable");
    const Json json = run_explain("coin.json --as-written", sandbox);
    CHECK(json["status"] == "invalid");
    CHECK(json["failed_step"] == 1);
    CHECK(contains_text(json["violated"]["items"][0], "@0 -> not coin@1"));
}

TEST_CASE("SAS+ and the relaxation have the course's values") {
    const Json ferry = run_explain("$EXAMPLES/ferry/three-cars.pddl --show sas,relaxation");
    CHECK(ferry["sas"]["variables"]["count"] == 5);
    CHECK(ferry["sas"]["operators"]["count"] == 14);
    CHECK(ferry["relaxation"]["heuristics"]["hmax"] == 2);
    CHECK(ferry["relaxation"]["heuristics"]["hadd"] == 9);
    CHECK(ferry["relaxation"]["plan"].size() == 7);
    // One truck with two locations, and two parcels with three each.
    const Json logistics = run_explain("$EXAMPLES/logistics/two-parcels.pddl --show sas");
    CHECK(logistics["sas"]["product"] == "18");
    CHECK(logistics["sas"]["reachable_states"] == 18);
    CHECK(run_explain(
              "$EXAMPLES/hanoi/four-disks.pddl --show sas,graph --horizon 0")["sas"]["reachable_states"] ==
          81);
}

TEST_CASE("the graph bounds Gripper at 3 steps, which exists undercuts") {
    CHECK(run_explain("$EXAMPLES/gripper/two-balls.pddl")["graph"]["goal_layer"] == 3);
    CHECK(run_explain("$EXAMPLES/gripper/two-balls.pddl --encoding exists")["horizon"] == 2);
}

TEST_CASE("a task with axioms is explained alike from PDDL and from a .sas file") {
    const Sandbox sandbox;
    REQUIRE(sandbox
                .run("cp $EXAMPLES/power-grid/* . && sed -i 's/2\\.5/2/' flood.pddl && plansat translate "
                     "flood.pddl -o flood.sas")
                .code == 0);
    const Json pddl = run_explain("flood.pddl", sandbox);
    const Json sas = run_explain("flood.sas", sandbox);
    CHECK(pddl["status"] == "solved");
    CHECK(pddl["families"].contains("rule"));
    CHECK(sas["horizon"] == pddl["horizon"]);
    CHECK(sas["plans"] == pddl["plans"]);
    CHECK(run_explain("flood.sas --drop rule", sandbox)["status"] == "invalid");
}

TEST_CASE("options select a family, a step and a name") {
    const Json selected =
        explain_missionaries("--family precondition --step 2 --name 'DG(b,m1)'")["constraints"];
    CHECK(
        selected ==
        Json::parse(
            R"json({"precondition": {"count": 2, "items": ["dg(B,M1)@2 -> d(B)@2", "dg(B,M1)@2 -> d(M1)@2"]}})json"));
    CHECK(explain_missionaries(
              "--family proposition-mutex --step 5")["constraints"]["proposition-mutex"]["count"] == 5);
    const ProcessResult truncated =
        Sandbox().run("plansat explain $EXAMPLES/missionaries.json --family frame --limit 3");
    CHECK(contains_text(truncated.out, "... and 47 more"));
}

TEST_CASE("a huge horizon gets its counts, and no verdict") {
    const Json json = explain_missionaries("--horizon 100000000 --show sizes,verdict");
    CHECK(json["families"]["frame"] == 1'000'000'000);
    CHECK(json["status"] == "gave-up");
}

TEST_CASE("an invalid command line is rejected, and overwrites no file") {
    const Sandbox sandbox;
    sandbox.write("coin.json", one_coin);
    sandbox.write("old.html", "old");
    for (const char* arguments :
         {"explain coin.json --html coin.json", "explain coin.json --as-written --encoding forall",
          "explain coin.json --step 9 --html old.html", "explain coin.json --name coffee",
          "explain coin.json --show model,", "explain coin.json --show graph --family frame",
          "solve coin.json --drop frame", "solve coin.json --as-written"}) {
        CAPTURE(arguments);
        CHECK(sandbox.run(std::format("plansat {}", arguments)).code == 36);
    }
    CHECK(sandbox.read("coin.json") == one_coin);
    CHECK(sandbox.read("old.html") == "old");
}

TEST_CASE("a task with nothing to do is explained too") {
    const Sandbox sandbox;
    sandbox.write("empty.json", R"({"propositions": [], "init": [], "goal": [], "operators": []})");
    CHECK(run_explain("empty.json --html page.html", sandbox)["plans"] == 1);
    CHECK(contains_text(sandbox.run("plansat explain empty.json").out, "Horizon 0: a plan of 0 actions"));
}

}  // namespace plansat::test
