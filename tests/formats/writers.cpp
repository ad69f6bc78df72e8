#include "formats/writers.hpp"

#include <algorithm>
#include <format>
#include <set>

#include <doctest/doctest.h>

#include "analysis/variables.hpp"
#include "formats/append_integer.hpp"
#include "formats/readers.hpp"
#include "formats/sas_view.hpp"
#include "shared/load.hpp"
#include "shared/random_pddl.hpp"
#include "shared/random_task.hpp"
#include "util/context.hpp"
#include "util/exception.hpp"

namespace plansat::test {
namespace {

std::string write_sas_text(const Task& task) {
    std::string text;
    write_sas(task, find_variables(task, Grouping::Plain), [&](std::string_view part) { text += part; });
    return text;
}

std::string write_json_text(const Task& task) {
    std::string text;
    write_json(task, [&](std::string_view part) { text += part; });
    return text;
}

Task round_trip_sas(const Task& task) {
    Diagnostics diagnostics;
    return read_sas({"task.sas", write_sas_text(task)}, diagnostics);
}

Task round_trip_json(const Task& task) {
    Diagnostics diagnostics;
    return read_json_model({"task.json", write_json_text(task)}, diagnostics);
}

std::set<std::set<std::string>> compute_named_states(const Task& task) {
    std::set<std::set<std::string>> states;
    for (const State& state : compute_reachable_states(task)) {
        std::set<std::string> facts;
        state.for_each_true([&](FactId fact) { facts.insert(task.get_text(fact)); });
        states.insert(std::move(facts));
    }
    return states;
}

/// Operator `i` deletes fact `i` and adds fact `i + 1`.
Task make_chain_task(std::size_t operator_count) {
    const auto names = std::make_shared<Names>();
    Task task;
    task.names = names;
    for (std::size_t i = 0; i <= operator_count; ++i) task.facts.add({names->add(std::format("f{}", i))});
    for (std::size_t i = 0; i < operator_count; ++i) {
        task.add_operator({names->add(std::format("o{}", i))}, std::array{make_positive(FactId(i))},
                          std::array{make_negative(FactId(i)), make_positive(FactId(i + 1))});
    }
    task.initial = State(task.facts.size());
    task.initial.set(make_positive(FactId(0)));
    task.goal = {make_positive(FactId(operator_count))};
    return task;
}

Task make_task_with_action(const std::string& action, const std::string& goal = "(p)") {
    return make_pddl_task(
        "(define (domain d) (:requirements :adl :action-costs) (:predicates (p) (q) (r))"
        " (:functions (total-cost)) (:action set :effect (and (q) (r))) (:action a " +
            action + "))",
        "(define (problem p) (:domain d) (:init) (:goal " + goal + ") (:metric minimize (total-cost)))");
}

}  // namespace

TEST_CASE("a .sas file reads back with the same states and the same optimum") {
    for (std::uint64_t seed = 0; seed < 480; ++seed) {
        CAPTURE(seed);
        const Task task = make_random_task(seed, make_mixed_features(seed));
        const Task copy = round_trip_sas(task);
        REQUIRE(search_exhaustively(copy) == search_exhaustively(task));
        REQUIRE(compute_reachable_states(copy).size() == compute_reachable_states(task).size());
    }
}

TEST_CASE("append_integer writes the extreme values of each width") {
    std::string text;
    append_integer(text, UINT32_MAX);
    append_integer(text += ' ', INT64_MIN);
    append_integer(text += ' ', -max_plan_cost);
    CHECK(text == "4294967295 -9223372036854775808 -85070591730234615865843651857942052863");
}

TEST_CASE("a .sas file of several buffer chunks reads back with the same operators") {
    const Task task = make_chain_task(10'000);
    const Task copy = round_trip_sas(task);
    CHECK((copy.preconditions == task.preconditions));
    CHECK((copy.effects == task.effects));
}

TEST_CASE("reading and writing ground tasks is interrupted by a stop request") {
    const Task task = make_chain_task(2'000);
    const Variables variables = find_variables(task, Grouping::Plain);
    const Source sas{"task.sas", write_sas_text(task)};
    const Source json{"task.json", write_json_text(task)};
    Diagnostics diagnostics;
    Context context;
    context.request_stop(StopReason::Interrupted);
    const ContextScope scope(&context);
    CHECK_THROWS_AS(read_sas(sas, diagnostics), Interruption);
    CHECK_THROWS_AS(read_json_model(json, diagnostics), Interruption);
    CHECK_THROWS_AS(write_sas(task, variables, [](std::string_view) {}), Interruption);
    CHECK_THROWS_AS(write_json_text(task), Interruption);
}

TEST_CASE("a grounded task keeps its optimum in a .sas file") {
    // More facts than this can mean too many states for a quick test.
    constexpr std::size_t max_facts = 14;
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        const PddlText text = make_random_pddl(seed, static_cast<Language>(seed % 3));
        const Task task = make_pddl_task(text.domain, text.problem);
        if (task.facts.size() <= max_facts)
            REQUIRE(search_exhaustively(round_trip_sas(task)) == search_exhaustively(task));
    }
}

TEST_CASE("an empty goal and a contradictory one are preserved in a .sas file") {
    CHECK(search_exhaustively(round_trip_sas(make_task_with_action(":effect (p)", "(and)"))) ==
          Optimum{0, 0});
    CHECK(!search_exhaustively(round_trip_sas(make_task_with_action(":effect (p)", "(and (p) (not (p)))"))));
}

TEST_CASE("a .sas file rejects a cost that it cannot represent") {
    CHECK_THROWS_WITH_AS(
        write_sas_text(make_task_with_action(":effect (and (p) (increase (total-cost) 2.5))")),
        doctest::Contains("(a) costs 2.5"), Exception);
}

TEST_CASE("loading a parcel prevails on the truck and changes the parcel") {
    const Task task = load_example_task("logistics/two-parcels.pddl");
    const Variables variables = find_variables(task, Grouping::Plain);
    const SasView view(task, variables);
    std::string text;
    for (const OpId op : task.operators.get_ids()) {
        if (task.get_text(op) != "(load parcel1 van depot)") continue;
        const SasOperator load = view.build_operator(op).value();
        for (const Assignment condition : load.prevail) text += view.get_text(condition) + "; ";
        for (const SasEffect& effect : load.effects) {
            text += view.get_text({effect.variable, effect.old_value.value()}) + " to " +
                    view.get_text({effect.variable, effect.new_value});
        }
    }
    CHECK(text == "(truck-at van depot); (at parcel1 depot) to (in parcel1 van)");
}

TEST_CASE("a .json model reads back as the same task") {
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        CAPTURE(seed);
        const Task task = make_random_task(seed, {.costs = seed % 2 == 0, .mutex_groups = seed % 4 < 2});
        Task plain = task;
        auto names = std::make_shared<Names>(*task.names);
        names->facts_in_parentheses = false;
        plain.names = names;
        const Task copy = round_trip_json(plain);
        REQUIRE(compute_named_states(copy) == compute_named_states(plain));
        REQUIRE(search_exhaustively(copy) == search_exhaustively(task));
        REQUIRE((copy.mutex_groups == task.mutex_groups));
    }
}

TEST_CASE("the textbook model is written without loss") {
    const Task task = load_example_task("missionaries.json");
    const Task copy = round_trip_json(task);
    CHECK((copy.preconditions == task.preconditions));
    CHECK((copy.effects == task.effects));
    CHECK((copy.operator_groups == task.operator_groups));
    CHECK(copy.get_text(OpId(0)) == "(gd(B,M1,M2))");
}

TEST_CASE("a .json model keeps decimal costs exact") {
    const Task copy =
        round_trip_json(make_task_with_action(":effect (and (p) (increase (total-cost) 0.25))"));
    CHECK(format_cost(search_exhaustively(copy).value().cost, copy.cost_decimals) == "0.25");
}

TEST_CASE("a .json model names the feature that it cannot represent") {
    CHECK_THROWS_WITH_AS(write_json_text(make_task_with_action(":precondition (not (q)) :effect (p)")),
                         doctest::Contains("negative conditions, such as (not (q)) in (a)"), Exception);
    CHECK_THROWS_WITH_AS(write_json_text(make_task_with_action(":effect (when (q) (p))")),
                         doctest::Contains("conditional effects"), Exception);
    CHECK_THROWS_WITH_AS(write_json_text(make_task_with_action(":precondition (or (q) (r)) :effect (p)")),
                         doctest::Contains("disjunctions"), Exception);
    CHECK_THROWS_WITH_AS(write_json_text(load_example_task("power-grid/flood.pddl")),
                         doctest::Contains("derived predicates"), Exception);
}

}  // namespace plansat::test
