// Seeded random ground tasks, small enough to search exhaustively.
#pragma once

#include <optional>
#include <random>
#include <vector>

#include "task/task.hpp"

namespace plansat::test {

/// Random numbers that are identical with every standard library.
class RandomSource {
public:
    explicit RandomSource(std::uint64_t seed) : engine_(seed) {}
    std::size_t draw_below(std::size_t count) { return engine_() % count; }
    std::size_t draw_between(std::size_t low, std::size_t high) { return low + draw_below(high - low + 1); }
    bool draw_percent(std::size_t percentage) { return draw_below(100) < percentage; }
    template <class List>
    auto draw_element(const List& list) {
        return *(list.begin() + static_cast<std::ptrdiff_t>(draw_below(list.size())));
    }

private:
    std::mt19937_64 engine_;
};

struct RandomTaskOptions {
    std::size_t facts = 8;  ///< the basic ones
    std::size_t operators = 12;
    bool negative_conditions = false;
    bool costs = false;  ///< 0 to 4, where otherwise each operator costs 1
    bool conditional_effects = false;
    bool axioms = false;        ///< four derived facts in two strata, often recursive
    bool mutex_groups = false;  ///< valid ones
};

/// About three in four have a plan. Facts are named f0, f1, ..., d0, ..., and operators o0, o1, ...
Task make_random_task(std::uint64_t seed, const RandomTaskOptions& options = {});

/// The low five bits of `seed` enable the five features, so 32 consecutive seeds cover every combination.
RandomTaskOptions make_mixed_features(std::uint64_t seed);

/// In breadth-first order, from the initial state.
std::vector<State> compute_reachable_states(const Task& task);

/// A random walk that ends in a goal state, if one of 10 attempts finds one.
std::optional<std::vector<OpId>> find_random_plan(const Task& task, std::uint64_t seed);

struct Optimum {
    std::size_t length = 0;  ///< of a shortest plan
    Cost cost = 0;           ///< of a cheapest plan
    bool operator==(const Optimum&) const = default;
};

/// Searches all states. Nothing if there is no plan.
std::optional<Optimum> search_exhaustively(const Task& task);
std::optional<Optimum> search_exhaustively(const Task& task, const State& start);

}  // namespace plansat::test
