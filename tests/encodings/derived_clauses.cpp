// Derived clauses other than symmetry breaking remove no plan.

#include <map>
#include <ranges>
#include <set>

#include <doctest/doctest.h>

#include "family_counter.hpp"
#include "sat/solver.hpp"
#include "shared/random_task.hpp"
#include "shared/random_transport.hpp"
#include "shared/sat.hpp"

namespace plansat::test {
namespace {

/// Fixes every operator variable of `formula` to the steps of `plan`.
std::vector<Lit> make_plan_assumptions(const Formula& formula, const GroundPlan& plan, int horizon) {
    const std::set<std::pair<int, OpId>> actions(std::from_range, std::views::zip(plan.steps, plan.ops));
    std::vector<Lit> assumptions;
    for (int time = 0; time < horizon; ++time) {
        for (const OpId op : formula.get_task().operators.get_ids()) {
            const Lit action = formula.get_actions(time)[op];
            assumptions.push_back(actions.contains({time, op}) ? action : ~action);
        }
    }
    return assumptions;
}

/// Enumerates plans of the plain formula, and checks that each is a model of the formula with derived
/// clauses.
void check_plans_are_kept(Formula& plain, Formula& derived, int horizon) {
    Solver enumerator(SolverUse::Refute);
    Solver checker(SolverUse::Refute);
    plain.add_all(horizon, enumerator);
    derived.add_all(horizon, checker);
    for (int plan_count = 0; plan_count < 12 && enumerator.solve() == SatResult::Sat; ++plan_count) {
        const GroundPlan plan = plain.read_plan(horizon, [&](Lit lit) { return enumerator.holds(lit); });
        REQUIRE(is_plan(plain.get_task(), plan));
        REQUIRE(checker.solve(make_plan_assumptions(derived, plan, horizon)) == SatResult::Sat);
        std::vector<Lit> blocking_clause = make_plan_assumptions(plain, plan, horizon);
        for (Lit& lit : blocking_clause) lit = ~lit;
        enumerator.add(Family::Goal, blocking_clause);
    }
}

/// Counts, for each encoding and family, the tasks whose formula has it.
using FamilyCoverage = std::map<std::pair<const EncodingDefinition*, Family>, int>;

void check_derived_clauses(const Task& task, FamilyCoverage& coverage) {
    const std::optional<Optimum> optimum = search_exhaustively(task);
    if (!optimum || task.operators.empty()) return;
    for (const EncodingDefinition* encoding :
         {&sequential_encoding, &forall_encoding, &exists_encoding, &chained_encoding}) {
        CAPTURE(std::string(encoding->name));
        Analyses analyses(task);
        FormulaOptions options = make_formula_options(analyses, encoding, false);
        options.break_symmetries = false;
        const int horizon =
            find_first_horizon(task, {.encoding = encoding}, static_cast<int>(optimum->length)).value();
        if (encoding == &sequential_encoding) CHECK(std::cmp_equal(horizon, optimum->length));
        CHECK(compute_step_lower_bound(analyses, encoding, false) <= horizon);
        Formula plain(task, {.encoding = encoding});
        Formula derived(task, options);
        if (horizon > 0) check_plans_are_kept(plain, derived, horizon);
        check_plans_are_kept(plain, derived, horizon + 2);

        FamilyCounter counter;
        derived.add_all(1, counter);
        for (const Family family : counter.counts | std::views::keys) ++coverage[{encoding, family}];
    }
}

TEST_CASE("derived clauses keep the plans of random tasks") {
    FamilyCoverage coverage;
    for (std::uint64_t seed = 0; seed < 320; ++seed) {
        CAPTURE(seed);
        check_derived_clauses(make_random_task(seed, make_mixed_features(seed)), coverage);
    }
    CHECK(coverage[{&forall_encoding, Family::DeadEnd}] >= 20);
    CHECK(coverage[{&sequential_encoding, Family::Landmark}] >= 10);
}

TEST_CASE("derived clauses keep the plans of random transport tasks") {
    FamilyCoverage coverage;
    for (std::uint64_t seed = 0; seed < 48; ++seed) {
        CAPTURE(seed);
        check_derived_clauses(make_random_transport_task(seed), coverage);
    }
    CHECK(coverage[{&forall_encoding, Family::Landmark}] >= 8);
}

TEST_CASE("a plain formula has no derived clause") {
    const Task task = make_random_transport_task(0);
    Analyses analyses(task);
    for (const auto& encoding : encoding_choices) {
        Formula formula(task, make_formula_options(analyses, encoding.value, !encoding.value->is_textbook));
        FamilyCounter counter;
        formula.add_all(2, counter);
        for (const Family family : {Family::Invariant, Family::Symmetry, Family::DeadEnd, Family::Landmark})
            CHECK(!counter.counts.contains(family));
    }
}

}  // namespace
}  // namespace plansat::test
