// Reading, grounding and lint within the limits of a `Context`.
#include <format>
#include <string>

#include <doctest/doctest.h>

#include "diagnosis/lint.hpp"
#include "grounding/ground.hpp"
#include "grounding/invariants.hpp"
#include "shared/load.hpp"
#include "util/checked_growth.hpp"
#include "util/context.hpp"
#include "util/hash.hpp"

namespace plansat::test {
namespace {

constexpr std::size_t mebibyte = std::size_t{1} << 20U;

Input make_input(const std::string& definitions, std::size_t object_count) {
    std::string objects;
    for (std::size_t index = 0; index < object_count; ++index) objects += std::format(" o{}", index);
    return parse_pddl_input(
        "(define (domain d) (:requirements :adl) " + definitions + ')',
        "(define (problem p) (:domain d) (:objects" + objects + ") (:init (on o0)) (:goal (on o1)))");
}

const std::string move_definitions =
    "(:predicates (on ?x)) (:action move :parameters (?x ?y) :precondition (on ?x) :effect (and (not (on "
    "?x)) (on ?y)))";

template <class Function>
void check_interruption(Context& context, StopReason expected_reason, const Function& function) {
    const ContextScope scope(&context);
    CHECK_THROWS_AS(function(), Interruption);
    CHECK(context.get_stop_reason() == expected_reason);
}

template <class Function>
void check_stop_request(const Function& function) {
    Context context;
    context.request_stop(StopReason::Interrupted);
    check_interruption(context, StopReason::Interrupted, function);
}

/// The measured memory never changes, so only a `check_allocation` before the growth can reach the limit.
template <class Function>
void check_memory_limit(const Function& function) {
    Context context({.memory_limit = mebibyte}, {}, [] { return std::size_t{0}; });
    context.start_memory_measurement();
    check_interruption(context, StopReason::MemoryLimit, function);
}

}  // namespace

TEST_CASE("a stop request interrupts parsing, grounding, invariant synthesis and lint") {
    check_stop_request([] { make_input(move_definitions, 10'000); });

    const Input input = make_input(move_definitions, 200);
    const pddl::LiftedTask& lifted = input.lifted.value();
    check_stop_request([&] { ground(lifted); });

    const Task task = ground(lifted);
    Diagnostics diagnostics;
    check_stop_request([&] { lint(lifted, &task, diagnostics); });

    const Input wide_input = make_input(
        "(:predicates (on ?x) (pair ?x ?y)) (:action a :parameters (?x ?y) :precondition (pair ?x ?x) "
        ":effect (and (not (pair ?x ?x)) (pair ?x ?y))) (:action b :parameters (?x) :precondition (on ?x) "
        ":effect (and (not (on ?x)) (pair ?x ?x)))",
        5000);
    datalog::Database database(wide_input.lifted.value());
    const grounding::ActionSchemas schemas = grounding::make_schemas(database);
    GroundingProgress progress;
    const grounding::Instances instances =
        grounding::compute_reachable_instances(schemas, database, progress);
    Task wide_task;
    const grounding::FactTable facts(database, wide_task);
    check_stop_request([&] { grounding::find_mutex_groups(schemas, instances, database, facts); });
}

TEST_CASE("a stop request is safe at any point of reading a scope with new variable names") {
    std::string definitions = "(:predicates (on ?x))";
    for (int index = 0; index < 300; ++index) {
        definitions += std::format("(:action a{0} :parameters (?x{0}) :effect (on ?x{0}))", index);
    }
    for (Work offset = 0; offset < 2000; offset += 20) {
        check_limits_now();
        check_limits(offset);
        check_stop_request([&] { make_input(definitions, 2); });
    }
}

TEST_CASE("a deadline interrupts a join that rejects 10^12 bindings") {
    const Input input = make_input(
        "(:predicates (on ?x)) (:action a :parameters (?a ?b ?c ?d) :precondition (not (= ?d ?d)) :effect "
        "(on ?a))",
        1000);
    Context context({.time_limit = Seconds(0.05)});
    const Stopwatch stopwatch;
    check_interruption(context, StopReason::TimeLimit, [&] { ground(input.lifted.value()); });
    // The margin is for a loaded machine.
    CHECK(stopwatch.get_elapsed().count() < 2);
}

TEST_CASE("the memory limit is checked before the tables of the reader and the grounder grow") {
    check_memory_limit([] { make_input(move_definitions, 50'000); });
    const Input input = make_input(move_definitions, 1000);
    check_memory_limit([&] { ground(input.lifted.value()); });
}

TEST_CASE("a vector or hash table does not grow beyond the memory limit") {
    std::vector<std::size_t> values;
    check_memory_limit([&] {
        for (std::size_t value = 0; value < mebibyte; ++value) push_checked(values, value);
    });
    CHECK(values.size() * sizeof(std::size_t) <= mebibyte);

    HashSet<std::size_t> table;
    check_memory_limit([&] {
        for (std::size_t value = 0; value < mebibyte; ++value) {
            reserve_entry(table);
            table.insert(value);
        }
    });
    CHECK(table.bucket_count() * sizeof(std::size_t) <= mebibyte);
}

TEST_CASE("checked growth keeps the elements") {
    constexpr std::size_t count = 40'000;
    std::vector<std::size_t> values;
    HashMap<std::size_t, std::size_t> table;
    for (std::size_t value = 0; value < count; ++value) {
        push_checked(values, value);
        reserve_entry(table);
        table.emplace(value, 2 * value);
    }
    extend_checked(values, 2 * count);
    REQUIRE(values.size() == 2 * count);
    for (std::size_t index = 0; index < count; ++index) {
        REQUIRE(values[index] == index);
        REQUIRE(values[count + index] == 0);
        REQUIRE(table.at(index) == 2 * index);
    }
}

}  // namespace plansat::test
