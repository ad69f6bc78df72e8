#include <map>

#include <doctest/doctest.h>

#include "family_counter.hpp"
#include "shared/load.hpp"
#include "shared/sat.hpp"

namespace plansat::test {
namespace {

TEST_CASE("psc gives the textbook's formula for the missionaries") {
    const Task task = load_example_task("missionaries.json");
    Formula formula(task, {.encoding = &psc_encoding});
    CHECK(formula.get_size(5).variables == 100);
    CHECK(formula.get_size(5).clauses == 455);
    FamilyCounter counter;
    formula.add_all(5, counter);
    CHECK(counter.counts == std::map<Family, int>{{Family::Initial, 10},
                                                  {Family::Goal, 5},
                                                  {Family::Precondition, 110},
                                                  {Family::Postcondition, 110},
                                                  {Family::Frame, 50},
                                                  {Family::PropositionMutex, 30},
                                                  {Family::OperatorMutex, 140}});
}

TEST_CASE("every encoding needs five steps for the missionaries, whose operators exclude each other") {
    const Task task = load_example_task("missionaries.json");
    for (const auto& encoding : encoding_choices)
        CHECK(find_first_horizon(task, {.encoding = encoding.value}, 6) == 5);
}

TEST_CASE("without a family, the missionaries get a spurious plan at the course's horizon") {
    const Task task = load_example_task("missionaries.json");
    for (const auto& [family, horizon] : std::map<Family, int>{{Family::Frame, 1},
                                                               {Family::OperatorMutex, 1},
                                                               {Family::Precondition, 2},
                                                               {Family::PropositionMutex, 2}}) {
        Formula formula(task, {.encoding = &psc_encoding, .drop = family});
        CHECK(!solve_horizon_formula(formula, horizon - 1));
        CHECK(!is_plan(task, solve_horizon_formula(formula, horizon).value()));
    }
}

TEST_CASE("Gripper takes three forall steps, two exists steps and one chained step") {
    const Task task = load_example_task("gripper/two-balls.pddl");
    CHECK(find_first_horizon(task, {.encoding = &sequential_encoding}, 5) == 5);
    CHECK(find_first_horizon(task, {.encoding = &forall_encoding}, 5) == 3);
    CHECK(find_first_horizon(task, {.encoding = &exists_encoding}, 5) == 2);
    CHECK(find_first_horizon(task, {.encoding = &chained_encoding}, 5) == 1);
}

}  // namespace
}  // namespace plansat::test
