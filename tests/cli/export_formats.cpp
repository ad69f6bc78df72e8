// iCNF and WCNF, with real solvers.
#include <map>

#include "analysis/variables.hpp"
#include "cli/cli_fixture.hpp"
#include "encodings/registry.hpp"
#include "formats/writers.hpp"
#include "shared/random_task.hpp"
#include "task/simulator.hpp"

namespace plansat::test {
namespace {

constexpr std::string_view z3_command = "PATH=$EXAMPLES/../.deps/z3/bin:$PATH z3 -model";

/// Only the conda route installs a Z3 that reads the format of 2022.
bool has_z3_with_wcnf() {
    const Sandbox sandbox;
    return sandbox.run(std::format("echo 'h 1 0' >f.wcnf; {} f.wcnf", z3_command)).out.starts_with("sat");
}

/// clasp prints the MaxSAT Evaluation's output, but reads the earlier input format, with a `p` line.
std::string make_clasp_command(std::string_view options = "") {
    return std::format(
        R"(awk '$2 == "wcnf" {{ print "p wcnf", $3, $4, 1000000 }} $1 == "h" {{ $1 = 1000000 }} $1 != "c"' )"
        "f.wcnf | clasp {}",
        options);
}

std::string format_sas(const Task& task) {
    std::string text;
    write_sas(task, find_variables(task, Grouping::Plain), [&](std::string_view chunk) { text += chunk; });
    return text;
}

/// The cost of a cheapest plan of at most `max_length` actions, by exhaustive search.
std::optional<Cost> compute_bounded_optimum(const Task& task, int max_length) {
    Simulator simulator(task);
    std::map<State, Cost> costs{{task.initial, 0}};
    for (int length = 0; length < max_length; ++length) {
        for (const auto& [state, cost] : auto(costs)) {
            for (const OpId op : task.operators.get_ids()) {
                if (!simulator.is_applicable(state, op)) continue;
                State successor = state;
                simulator.apply(successor, op);
                Cost& best_cost = costs.try_emplace(successor, max_plan_cost).first->second;
                best_cost = std::min(best_cost, cost + task.operators[op].cost);
            }
        }
    }
    std::optional<Cost> optimum;
    for (const auto& [state, cost] : costs) {
        if (state.holds(task.goal)) optimum = std::min(optimum.value_or(cost), cost);
    }
    return optimum;
}

void check_seeded_optima(const CliFixture& fixture, const std::string& solver_command) {
    constexpr int horizon = 4;
    int solved_count = 0;
    for (std::uint64_t seed = 0; seed < 32; ++seed) {
        CAPTURE(seed);
        RandomTaskOptions features = make_mixed_features(seed);
        features.costs = true;
        const Task task = make_random_task(seed, features);
        fixture.write("task.sas", format_sas(task));
        const std::optional<Cost> expected = compute_bounded_optimum(task, horizon);
        const Json report = fixture.run_json(
            std::format("plansat encode task.sas --encoding sequential --horizon {} {} -o f.wcnf && {} | "
                        "plansat decode task.sas --cnf f.wcnf --model -",
                        horizon, seed % 3 == 0 ? "--break-symmetries" : "", solver_command),
            expected ? 0 : 13);
        if (!expected) continue;
        CHECK(report.at("cost") == static_cast<int>(*expected));
        ++solved_count;
    }
    CHECK(solved_count >= 10);
}

/// The goal is one action of `direct_cost` away, or two actions of `first_cost` and `second_cost`.
std::string make_two_route_task(std::string_view direct_cost, std::string_view first_cost,
                                std::string_view second_cost) {
    return std::format(R"({{"propositions": ["a", "b", "c"], "init": ["a"], "goal": ["c"], "operators": [
        {{"name": "direct", "pre": ["a"], "add": ["c"], "cost": {}}},
        {{"name": "first", "pre": ["a"], "add": ["b"], "cost": {}}},
        {{"name": "second", "pre": ["b"], "add": ["c"], "cost": {}}}]}})",
                       direct_cost, first_cost, second_cost);
}

}  // namespace

TEST_CASE_FIXTURE(CliFixture, "CaDiCaL solves the first satisfiable query of an iCNF file") {
    const auto solve_range = [&](std::string_view range, int code, std::string_view solver = "cadical") {
        return run_json(
            std::format("plansat encode puzzle.json --encoding psc --horizon {} -o f.icnf && {} f.icnf | "
                        "plansat decode puzzle.json --cnf f.icnf --model -",
                        range, solver),
            code);
    };
    CHECK(solve_range("0..9", 0).at("horizons").at(0).at("horizon") == 5);
    CHECK(solve_range("0..9:3", 0, "cadical -q").at("horizons").at(0).at("horizon") == 6);
    CHECK(solve_range("1..5:3", 0).at("length") == 5);
    CHECK(solve_range("5", 0).at("length") == 5);
    CHECK(solve_range("1..4", 13).at("horizons").size() == 4);
    run_json("echo s UNKNOWN | plansat decode puzzle.json --cnf f.icnf --model -", 12);
}

TEST_CASE_FIXTURE(CliFixture, "an iCNF file has the same first satisfiable horizon as the DIMACS files") {
    for (std::uint64_t seed = 0; seed < 32; ++seed) {
        const EncodingDefinition* encoding = encoding_choices[seed % encoding_choices.size()].value;
        const Task task =
            make_random_task(seed, encoding->is_textbook ? RandomTaskOptions() : make_mixed_features(seed));
        write("task.sas", format_sas(task));
        const std::string encode =
            std::format("plansat encode task.sas --horizon 0..4 --encoding {} {}", encoding->name,
                        supports_symmetry_breaking(encoding) ? "--break-symmetries" : "");
        INFO(seed, ": ", encode);
        const std::string expected = run(encode + R"( -o '{horizon}.cnf' || echo failed
            for horizon in 0 1 2 3 4; do cadical -q $horizon.cnf | grep -qx 's SATISFIABLE' && printf $horizon && break; done)")
                                         .out;
        const Json report =
            run_json(encode + " -o f.icnf && cadical f.icnf | plansat decode task.sas --cnf f.icnf --model -",
                     expected.empty() ? 13 : 0);
        if (!expected.empty()) CHECK(report.at("horizons").at(0).at("horizon").dump() == expected);
    }
}

TEST_CASE_FIXTURE(CliFixture, "iCNF takes a range without a placeholder, and reports its counts") {
    const Json file = run_json("plansat encode walk.pddl --horizon 1..6:2 -o f.icnf", 0).at("files").at(0);
    CHECK(file.at("horizon") == 6);
    CHECK(file.at("queries") == 4);
    CHECK(run("grep -c '^a ' f.icnf").out == "4\n");
    CHECK(run("grep -vc '^[acp] ' f.icnf").out == file.at("clauses").dump() + '\n');
    expect_error("plansat encode walk.pddl --horizon 1..2 -o 'f-{horizon}.icnf'", 36, "one file");
    expect_error("plansat encode walk.pddl --horizon 1..2 -o f.wcnf", 36, "{horizon}");
    expect_error("plansat encode walk.pddl --horizon 1.. -o f.icnf", 36, "an end");
}

TEST_CASE_FIXTURE(CliFixture, "a truncated iCNF or WCNF file is rejected, also with a refutation") {
    REQUIRE(run("plansat encode walk.pddl --horizon 0..2 --format icnf | head -n -1 >f.icnf;"
                "plansat encode walk.pddl --horizon 2 --format wcnf | head -n -1 >f.wcnf")
                .code == 0);
    expect_error("cadical f.icnf | plansat decode walk.pddl --cnf f.icnf --model -", 31,
                 "no query for horizon 2");
    expect_error("echo s UNSATISFIABLE | plansat decode walk.pddl --cnf f.wcnf --model -", 31,
                 "'c wcnf' line says");
}

TEST_CASE_FIXTURE(CliFixture, "a model that satisfies no query is rejected") {
    expect_error(
        "plansat encode walk.pddl --horizon 0..1 -o f.icnf -q; grep -v ^a f.icnf | cadical |"
        "plansat decode walk.pddl --cnf f.icnf --model -",
        31, "satisfies no query");
}

TEST_CASE_FIXTURE(CliFixture, "the optimum that clasp finds equals that of exhaustive search") {
    check_seeded_optima(*this, make_clasp_command());
}

TEST_CASE_FIXTURE(CliFixture, "the optimum that Z3 finds equals that of exhaustive search" *
                                  doctest::skip(!has_z3_with_wcnf())) {
    check_seeded_optima(*this, std::format("{} f.wcnf", z3_command));
}

TEST_CASE_FIXTURE(CliFixture, "decimal costs become exact weights, and zero costs get no clause") {
    write("routes.json", make_two_route_task("0.3", "0.29", "0"));
    const Json file = run_json("plansat encode routes.json --horizon 2 -o f.wcnf", 0).at("files").at(0);
    CHECK(run("grep '^[0-9]' f.wcnf | cut -d' ' -f1 | xargs").out == "30 29 30 29\n");
    CHECK(run("grep -vc ^c f.wcnf").out == file.at("clauses").dump() + '\n');
    CHECK(contains_text(read("f.wcnf"), "\nc scale 100\n"));

    const std::string decode = " | plansat decode routes.json --cnf f.wcnf --model -";
    const std::string to_bit_string =
        R"( | awk '$1 == "v" { for (i = 2; i <= NF; ++i) if ($i) bits = bits ($i > 0); next } 1; END { print "v", bits }')";
    for (const std::string& solver :
         {make_clasp_command(), make_clasp_command("--quiet=1") + to_bit_string}) {
        const Json report = run_json(solver + decode, 0);
        CHECK(report.at("cost") == 0.29);
        CHECK(report.at("proven").empty());
    }
    expect_error(make_clasp_command() + " | sed 's/^o 29/o 28/'" + decode, 31, "optimum is 28");
}

TEST_CASE_FIXTURE(CliFixture,
                  "a sum of weights past the limit of WCNF is refused before any file is written") {
    write("routes.json", make_two_route_task("9223372036854775805", "1", "1"));
    CHECK(contains_text(run("plansat encode routes.json --horizon 1 --format wcnf").out,
                        "\n9223372036854775805 -"));
    expect_error("plansat encode routes.json --horizon 1..2 -o 'tmp/{horizon}.wcnf'", 31, "2^63 - 1");
    write("routes.json", make_two_route_task("9223372036854775805", "1", "2"));
    expect_error("plansat encode routes.json --horizon 1 -o tmp/f.wcnf", 31, "2^63 - 1");
    CHECK(list("tmp").empty());
}

TEST_CASE_FIXTURE(CliFixture, "the options line regenerates iCNF and WCNF files") {
    for (const std::string options :
         {"--horizon 1..6:2 --format icnf --break-symmetries", "--horizon 2..3 --format icnf",
          "--horizon 3 --format icnf --drop goal", "--horizon 3 --format wcnf --plain"}) {
        INFO(options);
        CHECK(run("plansat encode walk.pddl -o f " + options +
                  " && plansat encode walk.pddl $(sed -n 's/^c options //p' f) | cmp - f")
                  .code == 0);
    }
}

}  // namespace plansat::test
