// Seeded combinations of the options of `solve` on random tasks, against exhaustive search.
#include "analysis/variables.hpp"
#include "cli/cli_fixture.hpp"
#include "formats/writers.hpp"
#include "shared/random_task.hpp"

namespace plansat::test {
namespace {

/// At most one option of each list.
std::string draw_options(RandomSource& random) {
    const std::vector<std::vector<std::string>> option_groups{
        {"--engine sat", "--engine search", "--engine auto"},
        {"--optimal", "--anytime", "--cross-check", "--cross-check --max-nodes 1", "--plans 3"},
        {"--horizon 2", "--horizon 0..", "--horizon 1..6:2", "--horizon 3..:4"},
        {"--encoding psc", "--encoding graphplan", "--encoding sequential", "--encoding forall",
         "--encoding exists", "--encoding chained"},
        {"--solver 'cadical {}'", "--solver 'cadical {}' --jobs 2", "--proof proofs", "--plain"},
        {"--search bfs", "--search astar", "--search gbfs", "--search ehc", "--search ehc --max-depth 1",
         "--heuristic hmax", "--heuristic goalcount", "--max-nodes 2", "--search astar --max-nodes 0"},
        {"--threads 1", "--threads 5"},
        {"--seed 3", "--plan-file plan", "--log log"}};
    std::string options;
    for (const std::vector<std::string>& group : option_groups) {
        if (random.draw_percent(30)) options += ' ' + random.draw_element(group);
    }
    // These need a single horizon, which the lists above would rarely supply.
    if (!contains_text(options, "--horizon") && random.draw_percent(25)) {
        options += random.draw_element(std::array{" --horizon 3 --optimal", " --horizon 2 --plans 5"});
    }
    return options;
}

void check_plan_claims(const CliFixture& fixture, const Json& report, const Optimum& optimum) {
    std::string plan;
    for (const Json& action : report["plan"]) plan += action.get<std::string>() + '\n';
    fixture.write("found", plan);
    CHECK(fixture.run_json("plansat validate task.sas --plan found", 0)["cost"] == report["cost"]);
    if (contains_text(report["proven"].dump(), "cost"))
        CHECK(report["cost"] == static_cast<int>(optimum.cost));
    if (report.contains("plans")) CHECK(report["plan_count"] == report["plans"].size());
    if (contains_text(report["proven"].dump(), "length")) CHECK(report["length"] == optimum.length);
}

}  // namespace

TEST_CASE_FIXTURE(CliFixture, "any combination of options gives a documented exit code and a right result") {
    std::map<int, int> run_counts;
    for (std::uint64_t seed = 0; seed < 320; ++seed) {
        RandomSource random(seed);
        const Task task = make_random_task(seed, make_mixed_features(seed));
        const std::optional<Optimum> optimum = search_exhaustively(task);
        std::string text;
        write_sas(task, find_variables(task, Grouping::Plain),
                  [&](std::string_view chunk) { text += chunk; });
        write("task.sas", text);
        const std::string options = draw_options(random);
        // With SAT alone, nothing proves a plan cheapest under general costs.
        const bool is_endless = contains_text(options, "--anytime") && contains_text(options, "--engine sat");
        const ProcessResult result =
            run("plansat solve task.sas --json" + options + (is_endless ? " --time-limit 0.5" : ""));
        INFO(seed, ":", options, "\n", result.err);
        const Json report = Json::parse(result.out);
        ++run_counts[result.code];
        switch (result.code) {
            case 0:
                REQUIRE(optimum);
                check_plan_claims(*this, report, *optimum);
                if (contains_text(options, "--optimal"))
                    CHECK((contains_text(report["proven"].dump(), "cost") ||
                           report.contains("cheapest_within_steps")));
                CHECK(report.contains("plans") == contains_text(options, "--plans"));
                break;
            case 11: CHECK_FALSE(optimum); break;
            case 12: CHECK(contains_text(options, "--max-")); break;
            case 13: CHECK((!optimum || optimum->length > report["horizons"].back()["horizon"])); break;
            case 23: CHECK(is_endless); break;
            case 34: CHECK((contains_text(options, "--optimal") && !task.has_unit_costs())); break;
            case 36:
                CHECK((contains_text(result.err, "contradicts") || contains_text(result.err, "needs") ||
                       contains_text(result.err, "received 2")));
                break;
            default: FAIL_CHECK("undocumented exit code ", result.code);
        }
    }
    CHECK(run_counts[0] >= 80);
    CHECK(run_counts[11] >= 20);
}

}  // namespace plansat::test
