#include <algorithm>
#include <format>

#include <doctest/doctest.h>

#include "plan_optimization/plan_optimization.hpp"
#include "shared/load.hpp"
#include "shared/random_pddl.hpp"
#include "shared/random_task.hpp"
#include "shared/sat.hpp"
#include "task/simulator.hpp"

namespace plansat::test {
namespace {

Validation validate_steps(const Input& input, const std::string& plan,
                          std::optional<const EncodingDefinition*> encoding) {
    Diagnostics diagnostics;
    return validate_plan_source(
        input, {"plan", plan},
        {.trace = true, .semantics = encoding ? (*encoding)->semantics : StepSemantics::Simultaneous},
        diagnostics);
}

Input make_ground_input(const Task& task) {
    Input input;
    input.ground = task;
    return input;
}

Input make_switches_input(const std::string& goal = "(and)") {
    return parse_pddl_input(R"((define (domain d) (:predicates (p) (q) (r) (s) (derived-r))
        (:derived (derived-r) (r))
        (:action add-p :effect (p)) (:action add-r :effect (r)) (:action also-add-r :effect (r))
        (:action delete-p :effect (not (p))) (:action delete-q :effect (not (q)))
        (:action need-p :precondition (p) :effect (s)) (:action need-r :precondition (r) :effect (s))
        (:action need-either :precondition (or (p) (q)) :effect (s))
        (:action need-derived :precondition (derived-r) :effect (s))
        (:action when-r :effect (when (r) (s)))))",
                            std::format("(define (problem t) (:init (p) (q)) (:goal {}))", goal));
}

/// Returns the number of actions that share a step with their predecessor.
std::size_t check_plan_steps(const Input& input, const Task& task, const GroundPlan& plan,
                             const EncodingDefinition* encoding) {
    std::size_t parallel_count = 0;
    std::string text;
    for (std::size_t i = 0; i < plan.ops.size(); ++i) {
        text += std::format("; step {}\n{}\n", plan.steps[i], task.get_text(plan.ops[i]));
        if (i > 0 && plan.steps[i] == plan.steps[i - 1]) ++parallel_count;
    }
    INFO(text);
    REQUIRE(validate_steps(input, text, encoding).reason == "");
    return parallel_count;
}

/// Checks each encoding's plans before and after action elimination, and sums the counts of
/// `check_plan_steps`.
std::size_t check_encoded_plans(const Input& input, const Task& task) {
    std::size_t parallel_count = 0;
    for (const Choice<const EncodingDefinition*>& encoding : encoding_choices) {
        Formula formula(task, {.encoding = encoding.value});
        for (const int horizon : {1, 3}) {
            std::optional<GroundPlan> plan = solve_horizon_formula(formula, horizon);
            if (!plan) continue;
            INFO(encoding.name);
            parallel_count += check_plan_steps(input, formula.get_task(), *plan, encoding.value);
            optimize_plan(formula.get_task(), *plan,
                          {.step_semantics = encoding.value->semantics, .allows_new_actions = false});
            check_plan_steps(input, formula.get_task(), *plan, encoding.value);
        }
    }
    return parallel_count;
}

/// Whether each operator applies in turn, and makes the changes that it makes alone in the initial state.
bool is_independent_in_order(const Task& task, std::span<const OpId> ops) {
    Simulator simulator(task);
    State actual = task.initial;
    State expected = task.initial;
    for (const OpId op : ops) {
        if (!simulator.is_applicable(task.initial, op) || !simulator.is_applicable(actual, op)) return false;
        State successor = task.initial;
        simulator.apply(successor, op);
        for (const FactId fact : task.facts.get_ids()) {
            if (successor.holds(fact) != task.initial.holds(fact))
                expected.set(Literal(fact, successor.holds(fact)));
        }
        simulator.derive(expected);
        simulator.apply(actual, op);
        if (actual != expected) return false;
    }
    return true;
}

TEST_CASE("each model of an encoding has legal steps of that encoding") {
    std::size_t parallel_count = 0;
    // With seed 425, action elimination could make a chained step illegal.
    for (std::uint64_t seed = 384; seed < 480; ++seed) {
        CAPTURE(seed);
        const Task task = make_random_task(seed, make_mixed_features(seed));
        parallel_count += check_encoded_plans(make_ground_input(task), task);
        const PddlText text = make_random_pddl(seed, static_cast<Language>(seed % 3));
        INFO(text.domain, text.problem);
        const Input input = parse_pddl_input(text.domain, text.problem);
        parallel_count += check_encoded_plans(input, ground_input(input));
    }
    CHECK(parallel_count > 100);
}

TEST_CASE("forall and exists steps agree with an enumeration of the orders") {
    std::size_t legal_count = 0;
    for (std::uint64_t seed = 0; seed < 1500; ++seed) {
        CAPTURE(seed);
        Task task = make_random_task(seed, make_mixed_features(seed));
        task.goal.clear();
        RandomSource random(seed);
        std::vector<OpId> ops;
        std::string text = "; step 0\n";
        for (const OpId op : task.operators.get_ids()) {
            if (ops.size() == 4 || !task.initial.holds(task.preconditions[op]) || random.draw_percent(25))
                continue;
            ops.push_back(op);
            text += task.get_text(op) + '\n';
        }
        const Input input = make_ground_input(task);
        bool is_legal = is_independent_in_order(task, ops);
        REQUIRE(validate_steps(input, text, &exists_encoding).valid == is_legal);
        while (std::ranges::next_permutation(ops).found)
            is_legal = is_legal && is_independent_in_order(task, ops);
        REQUIRE(validate_steps(input, text, &forall_encoding).valid == is_legal);
        if (is_legal && ops.size() > 1) ++legal_count;
    }
    CHECK(legal_count > 20);
}

TEST_CASE("each step semantics accepts its own steps") {
    struct Case {
        const char* actions;
        const char* legal_in;  ///< Time stamps, Forall, Exists, Chained
    };
    const Input input = make_switches_input();
    for (const auto [actions, legal_in] : {Case{"(add-r) (also-add-r)", "TFEC"},
                                           {"(need-p) (add-p)", "FEC"},
                                           {"(need-either) (delete-p)", "FEC"},
                                           {"(need-either) (delete-p) (delete-q)", "EC"},
                                           {"(need-p) (delete-p)", "EC"},
                                           {"(when-r) (add-r)", "TEC"},
                                           {"(add-r) (when-r)", "TC"},
                                           {"(delete-p) (add-p)", "C"},
                                           {"(add-r) (need-r)", "C"},
                                           {"(add-r) (add-r)", "T"},
                                           {"(add-r) (need-derived)", ""},
                                           {"(delete-p) (need-p)", ""}}) {
        INFO(std::string(actions));
        const std::string step = std::format("; step 0\n{}", actions);
        std::string accepted = validate_steps(input, std::format("0: {}", actions), {}).valid ? "T" : "";
        if (validate_steps(input, step, &forall_encoding).valid) accepted += 'F';
        if (validate_steps(input, step, &exists_encoding).valid) accepted += 'E';
        if (validate_steps(input, step, &chained_encoding).valid) accepted += 'C';
        CHECK(accepted == legal_in);
        CHECK(validate_steps(input, step, &sequential_encoding).failed_step == 2);
    }
}

TEST_CASE("simultaneous actions evaluate effect conditions in the same state") {
    const Input input = make_switches_input("(s)");
    const Validation simultaneous = validate_steps(input, "0: (add-r)\n0.0: (when-r)", {});
    CHECK(simultaneous.reason == "the goal (s) does not hold after 2 steps");
    CHECK(simultaneous.trace.at(1).added.empty());
    CHECK(validate_steps(input, "0: (add-r)\n1: (when-r)", {}).valid);
    CHECK(validate_steps(input, "STEP 0: add-r() when-r()", {}).valid);
}

TEST_CASE("an illegal step names both actions and the atom") {
    const Input input = make_switches_input();
    CHECK(validate_steps(input, "; step 0\n(need-p)\n(delete-p)", &psc_encoding).reason ==
          "step 1, (need-p): it shares a step with (delete-p), but they interfere: after that action, the "
          "precondition (p) does not hold");
    CHECK(validate_steps(input, "3: (need-p)\n3: (delete-p)", {}).reason ==
          "step 2, (delete-p): it has the same time stamp as (need-p), and they interfere on (p)");
}

}  // namespace
}  // namespace plansat::test
