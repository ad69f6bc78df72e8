#include "sat/satisfied_clause_filter.hpp"

#include <doctest/doctest.h>

namespace plansat::test {

TEST_CASE("only clauses that earlier ones satisfy are dropped") {
    SatisfiedClauseFilter filter;
    const auto filter_clause = [&](std::initializer_list<int> numbers) {
        std::vector<Lit> clause;
        for (const int number : numbers) clause.emplace_back(number);
        return filter.filter_clause(clause);
    };
    CHECK(filter_clause({1, 2}));
    CHECK(filter_clause({1, 3}));
    CHECK(filter_clause({-4}));
    CHECK(filter_clause({4, -5}));
    CHECK_FALSE(filter_clause({6, -5}));
    CHECK(filter_clause({6, 7}));
    // A conflict must reach the solver.
    CHECK(filter_clause({4, 5}));
    CHECK(filter_clause({}));
}

}  // namespace plansat::test
