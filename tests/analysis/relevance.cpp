#include "analysis/relevance.hpp"

#include <doctest/doctest.h>

#include "shared/load.hpp"
#include "shared/random_task.hpp"

namespace plansat::test {

TEST_CASE("pruning by relevance keeps the shortest length and the optimal cost") {
    std::size_t reduced_count = 0;
    for (std::uint64_t seed = 0; seed < 640; ++seed) {
        CAPTURE(seed);
        const Task task = make_random_task(seed, make_mixed_features(seed));
        const std::optional<Optimum> optimum = search_exhaustively(task);
        const Task pruned = prune_irrelevant(task, Keep::Plans);
        REQUIRE(search_exhaustively(pruned) == optimum);
        REQUIRE(search_exhaustively(prune_irrelevant(task, Keep::Interference)) == optimum);
        reduced_count += pruned.operators.size() < task.operators.size() ? 1 : 0;
    }
    CHECK(reduced_count > 100);
}

TEST_CASE(
    "pruning drops an operator that only deletes a goal, and can keep a fact on which two others interfere") {
    const Task task = make_pddl_task(
        "(define (domain d) (:predicates (p) (q) (noise))"
        " (:action p :effect (and (p) (noise))) (:action q :effect (and (q) (not (noise))))"
        " (:action undo :effect (not (p))))",
        "(define (problem p) (:domain d) (:init) (:goal (and (p) (q))))");
    CHECK(prune_irrelevant(task, Keep::Plans).operators.size() == 2);
    CHECK(prune_irrelevant(task, Keep::Plans).facts.size() == 2);
    CHECK(prune_irrelevant(task, Keep::Interference).facts.size() == 3);
}

}  // namespace plansat::test
