// The MiniZinc model, solved by Gecode.

#include <format>

#include <doctest/doctest.h>

#include "shared/sandbox.hpp"

namespace plansat::test {
namespace {

/// Writes MiniZinc's output to the file `plan`.
void solve_with_gecode(const Sandbox& sandbox, std::string_view task, std::string_view options) {
    const ProcessResult result =
        sandbox.run(std::format("plansat encode {} {} --format minizinc -o model.mzn && "
                                "minizinc --solver gecode --soln-sep '' model.mzn > plan",
                                task, options));
    INFO(result.err);
    REQUIRE(result.code == 0);
}

void check_gecode_plan(const Sandbox& sandbox, std::string_view task, std::string_view options) {
    solve_with_gecode(sandbox, task, options);
    const ProcessResult result = sandbox.run(std::format("plansat validate {} --plan plan", task));
    INFO(result.out, result.err);
    CHECK(result.code == 0);
}

}  // namespace

TEST_CASE("Gecode finds no solution for the missionaries at 4, and a valid plan at 5") {
    const Sandbox sandbox;
    for (const std::string encoding : {"psc", "forall"}) {
        solve_with_gecode(sandbox, "$EXAMPLES/missionaries.json", "--horizon 4 --encoding " + encoding);
        CHECK(sandbox.read("plan") == "=====UNSATISFIABLE=====\n");
        check_gecode_plan(sandbox, "$EXAMPLES/missionaries.json", "--horizon 5 --encoding " + encoding);
    }
    CHECK(sandbox.read("model.mzn").contains("constraint op_gd_B_M1_C1[0] -> p_g_B[0];"));
}

TEST_CASE("the output item keeps a step's order, and axioms work") {
    check_gecode_plan(Sandbox(), "$EXAMPLES/gripper/two-balls.pddl", "--horizon 2 --encoding exists");
    check_gecode_plan(Sandbox(), "$EXAMPLES/power-grid/flood.pddl", "--horizon 3");
}

TEST_CASE("names stay text in MiniZinc, and apart from each other") {
    const Sandbox sandbox;
    sandbox.write("odd.json",
                  R"json({"propositions": ["a-b", "a_b", "*/ é"], "init": ["a-b"], "goal": ["a_b", "*/ é"],
        "operators": [{"name": "say\"\\(1+1)%", "pre": ["a-b"], "add": ["a_b", "*/ é"], "del": ["a-b"]}]})json");
    solve_with_gecode(sandbox, "odd.json", "--horizon 1 --encoding psc");
    CHECK(sandbox.read("plan").starts_with("; step 0\n(say\"\\(1+1)%)\n"));
    solve_with_gecode(sandbox, "odd.json", "--horizon 0 --encoding psc");
    CHECK(sandbox.read("plan") == "=====UNSATISFIABLE=====\n");
}

}  // namespace plansat::test
