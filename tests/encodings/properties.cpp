#include <map>
#include <set>

#include <doctest/doctest.h>

#include "analysis/relevance.hpp"
#include "shared/random_task.hpp"
#include "shared/sat.hpp"
#include "task/simulator.hpp"

namespace plansat::test {
namespace {

FormulaOptions make_derived_clause_options(const Task& task, const EncodingDefinition* encoding) {
    Analyses analyses(task);
    return make_formula_options(analyses, encoding, false);
}

/// Checks the SAT Competition's rules for clauses.
class ClauseChecker final : public ClauseSink {
public:
    void receive_clause(Family /*family*/, Clause clause) override {
        std::set<std::int32_t> variables;
        for (const Lit lit : clause) variables.insert(lit.get_variable());
        is_well_formed =
            is_well_formed && !clause.empty() && variables.size() == clause.size() && *variables.begin() > 0;
        max_variable = std::max(max_variable, *variables.rbegin());
        ++clauses;
    }
    bool is_well_formed = true;
    std::int32_t max_variable = 0;
    std::int64_t clauses = 0;
};

TEST_CASE("the encodings' first horizons satisfy the proven bounds relative to the shortest plan") {
    for (std::uint64_t seed = 0; seed < 256; ++seed) {
        CAPTURE(seed);
        const Task task = make_random_task(seed, make_mixed_features(seed));
        const auto optimum = search_exhaustively(task);
        const int max_horizon = optimum ? static_cast<int>(optimum->length) : 4;
        std::map<const EncodingDefinition*, std::optional<int>> first_horizons;
        for (const auto& encoding : encoding_choices) {
            CAPTURE(std::string(encoding.name));
            const std::optional<int> plain =
                find_first_horizon(task, {.encoding = encoding.value}, max_horizon);
            REQUIRE(plain.has_value() == optimum.has_value());
            CHECK(find_first_horizon(task, make_derived_clause_options(task, encoding.value), max_horizon) ==
                  plain);
            first_horizons[encoding.value] = plain;
        }
        if (!optimum) continue;
        CHECK(first_horizons[&sequential_encoding] == max_horizon);
        CHECK(first_horizons[&psc_encoding] == first_horizons[&forall_encoding]);
        CHECK(first_horizons[&graphplan_encoding] == first_horizons[&forall_encoding]);
        CHECK(first_horizons[&exists_encoding] <= first_horizons[&forall_encoding]);
        CHECK(first_horizons[&chained_encoding] <= first_horizons[&forall_encoding]);
        CHECK(find_first_horizon(prune_irrelevant(task, Keep::Interference), {}, max_horizon) ==
              first_horizons[&forall_encoding]);
    }
}

TEST_CASE("the operators of a forall step are valid in reverse too") {
    for (std::uint64_t seed = 0; seed < 256; ++seed) {
        CAPTURE(seed);
        const Task task = make_random_task(seed, make_mixed_features(seed));
        Formula formula(task, {.encoding = &forall_encoding});
        std::optional<GroundPlan> plan = solve_horizon_formula(formula, 2);
        if (!plan) continue;
        const auto second_step = plan->ops.begin() + std::ranges::count(plan->steps, 0);
        std::reverse(plan->ops.begin(), second_step);
        std::reverse(second_step, plan->ops.end());
        CHECK(is_plan(task, *plan));
    }
}

TEST_CASE("a formula has its stated size, and no tautology or repeated literal") {
    for (std::uint64_t seed = 0; seed < 64; ++seed) {
        const Task task = make_random_task(seed, make_mixed_features(seed));
        for (const auto& encoding : encoding_choices) {
            CAPTURE(seed);
            CAPTURE(std::string(encoding.name));
            Formula formula(task, make_derived_clause_options(task, encoding.value));
            ClauseChecker sink;
            formula.add_all(3, sink);
            CHECK(sink.is_well_formed);
            CHECK(sink.clauses == formula.get_size(3).clauses);
            CHECK(sink.max_variable <= formula.get_size(3).variables);
        }
    }
}

}  // namespace
}  // namespace plansat::test
