// Verdicts on random tasks, compared with an explicit state-space search.

#include <doctest/doctest.h>

#include "explain/explanation.hpp"
#include "explain/visiting_sink.hpp"
#include "shared/load.hpp"
#include "shared/random_task.hpp"
#include "task/simulator.hpp"

namespace plansat::explanation {
namespace {

constexpr Work work_limit = Options::default_work_limit;

Input make_random_input(std::uint64_t seed) {
    Input input;
    input.ground = test::make_random_task(seed, test::make_mixed_features(seed));
    return input;
}

/// The number of paths that reach `goal` in `steps` steps, each idle or with one operator.
std::size_t count_paths(const Task& task, std::span<const Literal> goal, int steps) {
    Simulator simulator(task);
    std::map<State, std::size_t> path_counts{{task.initial, 1}};
    for (int step = 0; step < steps; ++step) {
        std::map<State, std::size_t> next = path_counts;
        for (const auto& [state, count] : path_counts) {
            for (const OpId op : task.operators.get_ids()) {
                if (!simulator.is_applicable(state, op)) continue;
                State after = state;
                simulator.apply(after, op);
                next[after] += count;
            }
        }
        path_counts = std::move(next);
    }
    std::size_t sum = 0;
    for (const auto& [state, count] : path_counts) sum += state.holds(goal) ? count : 0;
    return sum;
}

void check_minimal_core(const Task& task, const Refutation& refutation, int horizon) {
    CHECK(refutation.goals_minimal);
    CHECK(count_paths(task, refutation.goals, horizon) == 0);
    for (const Literal removed : refutation.goals) {
        std::vector<Literal> rest = refutation.goals;
        std::erase(rest, removed);
        CHECK(count_paths(task, rest, horizon) > 0);
    }
}

}  // namespace

TEST_CASE("the goal core is minimal, and plans are counted exactly") {
    int refuted_count = 0;
    int satisfiable_count = 0;
    for (std::uint64_t seed = 0; seed < 64; ++seed) {
        CAPTURE(seed);
        const Input input = make_random_input(seed);
        const Task& task = *input.ground;
        HorizonAnalyzer analyzer(input, task, {.encoding = &sequential_encoding});
        for (int horizon = 0; horizon <= 2; ++horizon) {
            const HorizonAnalysis analysis =
                analyzer.analyze_horizon(horizon, AnalysisDepth::Full, work_limit);
            CHECK((analysis.count ? analysis.count->plans : 0) == count_paths(task, task.goal, horizon));
            if (analysis.refutation) check_minimal_core(task, *analysis.refutation, horizon);
            ++(analysis.refutation ? refuted_count : satisfiable_count);
        }
    }
    CHECK(refuted_count > 20);
    CHECK(satisfiable_count > 20);
}

TEST_CASE("a spurious plan fails to execute, and violates only the family that was dropped") {
    int spurious_count = 0;
    for (std::uint64_t seed = 0; seed < 32; ++seed) {
        const Input input = make_random_input(seed);
        const Task& task = *input.ground;
        for (const Choice<Family>& family : std::span(family_choices).first(10)) {
            CAPTURE(seed);
            CAPTURE(family.name);
            HorizonAnalyzer analyzer(input, task, {.encoding = &psc_encoding, .drop = family.value});
            const HorizonAnalysis analysis = analyzer.analyze_horizon(1, AnalysisDepth::Full, work_limit);
            if (!analysis.trace) continue;
            CHECK(Simulator(task).achieves(task.initial, analysis.trace->plan.ops, task.goal) !=
                  analysis.is_spurious());
            if (analysis.count->complete) CHECK((analysis.count->spurious > 0) == analysis.is_spurious());
            CHECK((analysis.violated.count > 0) == analysis.is_spurious());
            for (const Implication& constraint : analysis.violated.items)
                CHECK(constraint.family == family.value);
            spurious_count += analysis.is_spurious() ? 1 : 0;
        }
    }
    CHECK(spurious_count > 50);
}

TEST_CASE("each action of a shortest plan has a causal link, through axioms and conditional effects too") {
    std::size_t actions = 0;
    for (std::uint64_t seed = 0; seed < 96; ++seed) {
        CAPTURE(seed);
        const Input input = make_random_input(seed);
        const std::optional<test::Optimum> optimum = test::search_exhaustively(*input.ground);
        const Explanation explanation(input, *input.ground,
                                      {.encoding = &sequential_encoding, .sections = {Section::Verdict}});
        REQUIRE(explanation.unsolvability_reason.has_value() != optimum.has_value());
        if (!optimum) continue;
        CHECK(explanation.analysis->plan->actions.size() == optimum->length);
        for (const std::vector<CausalLink>& causal_links : explanation.analysis->trace->causal_links)
            CHECK(!causal_links.empty());
        actions += optimum->length;
    }
    CHECK(actions > 100);
}

TEST_CASE("the statistics agree with the formula in full, in every encoding") {
    const Task task = test::load_example_task("blocks/tower.pddl");
    for (const std::unique_ptr<Formula>& formula : build_all_encodings(task)) {
        for (const int horizon : {0, 1, 3, 12}) {
            FamilyCounts counts;
            VisitingSink counter([&](Family family, Clause) { ++counts[family]; });
            formula->add_all(horizon, counter);
            CHECK(compute_statistics(*formula, horizon).families == counts);
            CHECK(compute_statistics_by_horizon(*formula, horizon).back().families == counts);
        }
    }
}

TEST_CASE("an implication is equivalent to its clause") {
    for (std::uint64_t seed = 24; seed < 32; ++seed) {
        const Input input = make_random_input(seed);
        for (const std::unique_ptr<Formula>& formula : build_all_encodings(*input.ground)) {
            VisitingSink checker([](Family family, Clause clause) {
                const Implication implication = to_implication(family, clause);
                std::multiset<Lit> lits(std::from_range, implication.conclusions);
                for (const Lit premise : implication.premises) lits.insert(~premise);
                CHECK(lits == std::multiset<Lit>(clause.begin(), clause.end()));
            });
            formula->add_all(1, checker);
        }
    }
}

TEST_CASE("a work limit of 0 decides nothing") {
    const Input input = test::load_example_input("missionaries.json");
    HorizonAnalyzer analyzer(input, *input.ground, {.encoding = &psc_encoding});
    CHECK_FALSE(analyzer.find_first_horizon(10, 0).found);
    CHECK(analyzer.analyze_horizon(4, AnalysisDepth::Full, 0).result == SatResult::Unknown);
}

}  // namespace plansat::explanation
