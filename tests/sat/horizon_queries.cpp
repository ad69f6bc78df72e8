// Plan enumeration and cost minimization at one horizon, against exhaustive search over all legal steps.
#include <map>
#include <set>

#include <doctest/doctest.h>

#include "sat/cheapest_plan.hpp"
#include "sat/plan_enumerator.hpp"
#include "shared/load.hpp"
#include "shared/random_task.hpp"
#include "shared/sat.hpp"
#include "task/simulator.hpp"

namespace plansat::test {
namespace {

using StepSequence = std::vector<std::set<std::string>>;

/// Explicit search, in which a step is a set of operators that the simulator can apply and that the plain
/// formula of one step accepts.
class StepSearch {
public:
    StepSearch(const Task& task, const EncodingDefinition* encoding)
        : task_(task),
          encoding_(encoding),
          order_(std::from_range, Formula(task, {.encoding = encoding}).get_order()),
          simulator_(task) {}

    std::set<StepSequence> list_plans(const State& state, int horizon) {
        std::set<StepSequence> plans;
        if (state.holds(task_.goal)) plans.emplace();
        if (horizon == 0) return plans;
        for (const LegalStep& step : get_legal_steps(state)) {
            std::set<std::string> names;
            for (const OpId op : step.ops) names.insert(task_.get_text(op));
            for (StepSequence plan : list_plans(step.successor, horizon - 1)) {
                plan.insert(plan.begin(), names);
                plans.insert(std::move(plan));
            }
        }
        return plans;
    }

    std::optional<Cost> find_min_cost(const State& state, int horizon) {
        if (state.holds(task_.goal)) return 0;
        if (horizon == 0) return std::nullopt;
        const auto [entry, is_new] = min_costs_.try_emplace({make_key(state), horizon});
        if (!is_new) return entry->second;
        for (const LegalStep& step : get_legal_steps(state)) {
            const std::optional<Cost> remaining_cost = find_min_cost(step.successor, horizon - 1);
            if (!remaining_cost) continue;
            const Cost cost = get_cost(task_, step.ops) + *remaining_cost;
            entry->second = std::min(cost, entry->second.value_or(cost));
        }
        return entry->second;
    }

private:
    using StateKey = std::vector<std::uint64_t>;
    struct LegalStep {
        std::vector<OpId> ops;
        State successor;
    };

    static StateKey make_key(const State& state) { return {std::from_range, state.get_words()}; }

    const std::vector<LegalStep>& get_legal_steps(const State& state) {
        const auto [entry, is_new] = steps_.try_emplace(make_key(state));
        std::vector<LegalStep>& steps = entry->second;
        if (!is_new) return steps;
        const bool is_sequential = encoding_ == &sequential_encoding;
        steps.push_back({{}, state});
        for (const OpId op : order_) {
            for (std::size_t i = is_sequential ? 1 : steps.size(); i-- > 0;) {
                if (!steps[i].successor.holds(task_.preconditions[op])) continue;
                LegalStep step = steps[i];
                step.ops.push_back(op);
                simulator_.apply(step.successor, op);
                steps.push_back(std::move(step));
            }
        }
        steps.erase(steps.begin());
        if (!is_sequential) remove_illegal_steps(state, steps);
        return steps;
    }

    void remove_illegal_steps(const State& state, std::vector<LegalStep>& steps) const {
        Task task = task_;
        task.initial = state;
        task.goal.clear();
        Formula formula(task, {.encoding = encoding_, .order = order_});
        Solver solver(SolverUse::Refute);
        formula.add_all(1, solver);
        std::erase_if(steps, [&](const LegalStep& step) {
            std::vector<Lit> assumptions;
            for (const OpId op : order_) {
                const Lit variable = formula.get_actions(0)[op];
                assumptions.push_back(std::ranges::contains(step.ops, op) ? variable : ~variable);
            }
            return solver.solve(assumptions) == SatResult::Unsat;
        });
    }

    const Task& task_;
    const EncodingDefinition* encoding_;
    std::vector<OpId> order_;
    Simulator simulator_;
    std::map<StateKey, std::vector<LegalStep>> steps_;
    std::map<std::pair<StateKey, int>, std::optional<Cost>> min_costs_;
};

std::vector<GroundPlan> enumerate_plans(const Task& task, const EncodingDefinition* encoding, int horizon) {
    Analyses analyses(task);
    FormulaOptions options = make_formula_options(analyses, encoding, /*plain=*/false);
    options.break_symmetries = false;
    FixedHorizon formula(task, options, horizon, 0);
    PlanEnumerator enumerator(formula);
    std::vector<GroundPlan> plans;
    while (enumerator.find_next_plan() == SatResult::Sat) plans.push_back(enumerator.get_plan());
    return plans;
}

StepSequence to_step_sequence(const Task& task, const GroundPlan& plan) {
    StepSequence steps(plan.steps.empty() ? 0 : static_cast<std::size_t>(plan.steps.back()) + 1);
    for (std::size_t i = 0; i < plan.ops.size(); ++i)
        steps[static_cast<std::size_t>(plan.steps[i])].insert(task.get_text(plan.ops[i]));
    return steps;
}

/// Returns whether the horizon has a plan.
bool check_cheapest_plan(const Task& task, const EncodingDefinition* encoding, int horizon) {
    const std::optional<Cost> expected = StepSearch(task, encoding).find_min_cost(task.initial, horizon);
    Analyses analyses(task);
    FixedHorizon formula(task, make_formula_options(analyses, encoding, /*plain=*/false), horizon, 0);
    REQUIRE((formula.solve() == SatResult::Sat) == expected.has_value());
    if (!expected) return false;
    const auto [plan, proven] = find_cheapest_plan(analyses, formula);
    CHECK(is_plan(task, plan));
    CHECK(std::ranges::all_of(plan.steps, [&](int step) { return step < horizon; }));
    CHECK(format_cost(get_cost(task, plan.ops), 0) == format_cost(*expected, 0));
    const Optimum optimum = search_exhaustively(task).value();
    if (proven.cost) CHECK((optimum.cost == *expected));
    if (proven.length) CHECK(optimum.length == plan.ops.size());
    if (task.has_unit_costs() && *expected <= horizon + 1) CHECK(proven.cost);
    return true;
}

/// Costs of very different sizes, which differ in their low digits and do not fit in 64 bits.
void spread_costs(Task& task, RandomSource& random) {
    for (Operator& op : task.operators)
        op.cost =
            op.cost * ((Cost{1} << random.draw_element(std::array{3, 4, 70, 110})) + random.draw_below(9));
}

TEST_CASE("enumeration gives each sequence of steps exactly once") {
    std::size_t plan_count = 0;
    for (std::uint64_t seed = 0; seed < 96; ++seed) {
        RandomTaskOptions features = make_mixed_features(seed);
        features.operators = 6;
        Task task = make_random_task(seed, features);
        if (seed >= 64) task.operators[OpId(4)].name = task.operators[OpId(1)].name;
        for (const auto& encoding : encoding_choices) {
            CAPTURE(seed);
            CAPTURE(std::string(encoding.name));
            const int horizon = static_cast<int>(seed % 3) + (encoding.value == &sequential_encoding ? 2 : 0);
            std::set<StepSequence> sequences;
            for (const GroundPlan& plan : enumerate_plans(task, encoding.value, horizon)) {
                CHECK(is_plan(task, plan));
                CHECK(sequences.insert(to_step_sequence(task, plan)).second);
            }
            CHECK((sequences == StepSearch(task, encoding.value).list_plans(task.initial, horizon)));
            plan_count += sequences.size();
        }
    }
    CHECK(plan_count >= 2000);
}

TEST_CASE("an action with a disjunctive precondition occurs once in a step") {
    const Task task = make_pddl_task(
        "(define (domain d) (:requirements :adl) (:predicates (p) (q) (g))"
        " (:action finish :precondition (or (p) (q)) :effect (g))"
        " (:action clear :precondition (g) :effect (and (not (p)) (not (q)))))",
        "(define (problem t) (:domain d) (:init (p) (q)) (:goal (g)))");
    const std::vector<GroundPlan> plans = enumerate_plans(task, &forall_encoding, 2);
    CHECK(plans.size() == 3);  // finish; finish, finish; finish, clear
    for (const GroundPlan& plan : plans) CHECK(plan.ops.size() == to_step_sequence(task, plan).size());
}

TEST_CASE("MaxSAT finds the cheapest plan within the horizon in every encoding") {
    int solved_count = 0;
    for (std::uint64_t seed = 0; seed < 96; ++seed) {
        RandomSource random(seed);
        RandomTaskOptions features = make_mixed_features(seed);
        features.operators = 9;
        features.costs = seed % 7 != 0;
        Task task = make_random_task(seed, features);
        if (seed % 3 == 0) spread_costs(task, random);
        for (const auto& encoding : encoding_choices) {
            CAPTURE(seed);
            CAPTURE(std::string(encoding.name));
            if (check_cheapest_plan(task, encoding.value, static_cast<int>(random.draw_below(5))))
                ++solved_count;
        }
    }
    CHECK(solved_count >= 150);
}

TEST_CASE("MaxSAT counts repeated operators, and keeps the optimum under symmetry breaking") {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        CAPTURE(seed);
        RandomSource random(seed);
        Task task =
            seed % 2 == 0 ? ground_input(make_gripper_input(3)) : load_example_task("ferry/three-cars.pddl");
        if (seed >= 2) {
            for (Operator& op : task.operators) op.cost = random.draw_below(5);
        }
        if (seed >= 8) spread_costs(task, random);
        CHECK(check_cheapest_plan(task, &sequential_encoding, 13));
        CHECK(check_cheapest_plan(task, &forall_encoding, 12));
    }
}

}  // namespace
}  // namespace plansat::test
