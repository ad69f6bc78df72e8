#include "analysis/relaxed_plan_executor.hpp"

#include <doctest/doctest.h>

#include "shared/load.hpp"

namespace plansat::test {
namespace {

/// The names of the operators that are executed, if those of `names` are pending in this order.
std::string execute_operators(const std::vector<std::string>& names, ExecutionPolicy policy) {
    const Task task = make_pddl_task(
        "(define (domain d) (:predicates (p) (q) (r) (s))"
        " (:action consume :precondition (p) :effect (and (not (p)) (q)))"
        " (:action read :precondition (p) :effect (r))"
        " (:action spoil :precondition (p) :effect (and (not (p)) (r)))"
        " (:action extra :effect (s)))",
        "(define (problem p) (:domain d) (:init (p)) (:goal (and (q) (r))))");
    std::vector<OpId> pending;
    for (const std::string& name : names) {
        for (const OpId op : task.operators.get_ids()) {
            if (task.get_text(op) == "(" + name + ")") pending.push_back(op);
        }
    }
    REQUIRE(pending.size() == names.size());
    RelaxedPlanExecutor executor(task, policy);
    executor.start(task.initial, pending);
    while (executor.execute_applicable()) {
    }
    std::string text;
    for (const OpId op : executor.get_executed()) text += task.get_text(op);
    return text;
}

TEST_CASE("an operator that deletes a pending precondition is postponed") {
    CHECK(execute_operators({"consume", "read", "extra"}, {}) == "(read)(extra)(consume)");
    CHECK(execute_operators({"consume", "read", "extra"}, {.rescans_after_each_operator = true}) ==
          "(read)(consume)(extra)");
}

TEST_CASE("the first applicable operator is executed if all have threats") {
    CHECK(execute_operators({"spoil", "consume"}, {}) == "(spoil)");
}

TEST_CASE("an operator that achieves no required literal can be skipped") {
    CHECK(execute_operators({"extra", "read"}, {.requires_goal = true, .skips_useless_operators = true}) ==
          "(read)");
}

}  // namespace
}  // namespace plansat::test
