#include "sat/solver.hpp"

#include <new>

#include <doctest/doctest.h>

#include "util/context.hpp"

namespace plansat::test {
namespace {

/// Unsatisfiable, and exponentially hard for resolution.
void add_pigeonhole_formula(Solver& solver, int hole_count) {
    const auto get_variable = [&](int pigeon, int hole) { return Lit(1 + pigeon * hole_count + hole); };
    for (int pigeon = 0; pigeon <= hole_count; ++pigeon) {
        std::vector<Lit> clause;
        for (int hole = 0; hole < hole_count; ++hole) {
            clause.push_back(get_variable(pigeon, hole));
            for (int previous = 0; previous < pigeon; ++previous)
                solver.add(Family::Goal, ~get_variable(pigeon, hole), ~get_variable(previous, hole));
        }
        solver.add(Family::Goal, clause);
    }
}

class ThrowingHeuristic final : public DecisionHeuristic {
public:
    void notify_assignment(std::span<const int> /*dimacs_literals*/) override {}
    void notify_new_level() override {}
    void notify_backtrack(std::size_t /*level*/) override {}
    void notify_learned_literal(Lit /*lit*/) override {}
    Lit select_decision() override { throw std::bad_alloc(); }
    bool is_done() const override { return false; }
    Work get_work() const override { return 0; }
};

TEST_CASE("a solver call is interrupted at the deadline of its context") {
    for (const SolverUse use : {SolverUse::Refute, SolverUse::Find}) {
        Solver solver(use);
        add_pigeonhole_formula(solver, 20);
        Context context({.time_limit = Seconds(0.02)});
        const ContextScope scope(&context);
        const Stopwatch stopwatch;
        CHECK_THROWS_AS(solver.solve(), Interruption);
        CHECK(context.get_stop_reason() == StopReason::TimeLimit);
        CHECK(stopwatch.get_elapsed() < Seconds(2));
    }
}

TEST_CASE("adding clauses is interrupted when the context has stopped") {
    Solver solver(SolverUse::Refute);
    Context context;
    const ContextScope scope(&context);
    context.request_stop(StopReason::Interrupted);
    CHECK_THROWS_AS(add_pigeonhole_formula(solver, 20), Interruption);
}

TEST_CASE("an exception of the decision heuristic stops the solver, and is rethrown by solve" *
          doctest::skip(!has_decision_heuristic())) {
    ThrowingHeuristic heuristic;
    Solver solver(SolverUse::Find);
    solver.connect_decision_heuristic(heuristic);
    add_pigeonhole_formula(solver, 20);
    CHECK_THROWS_AS(solver.solve(), std::bad_alloc);
}

}  // namespace
}  // namespace plansat::test
