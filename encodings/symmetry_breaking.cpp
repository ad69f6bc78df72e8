#include "encodings/symmetry_breaking.hpp"

#include "analysis/symmetry.hpp"

namespace plansat {
namespace {

/// Comparing a prefix of the operators is sound too, and keeps the clauses few beside the step's own.
constexpr std::size_t max_compared_pairs = 100;

/// Each object is compared with this many predecessors in its class. With 1, no clause orders two objects
/// while the one between them is in a different state. Larger values do not speed up the solver.
constexpr std::size_t max_swap_distance = 2;

void add_lex_leader_clauses(const Swap& swap, const Step& step, ClauseSink& sink) {
    std::vector<Lit> differences;
    for (const auto& [a, b] : swap.facts) {
        const Lit differs = differences.emplace_back(step.allocator.allocate(VariableKind::LexLeaderAux));
        sink.add(Family::Symmetry, ~differs, step.current[a], step.current[b]);
        sink.add(Family::Symmetry, ~differs, ~step.current[a], ~step.current[b]);
    }
    Lit prefix_equal = step.allocator.allocate(VariableKind::LexLeaderAux);
    sink.add(Family::Symmetry, differences, prefix_equal);
    const std::size_t count = std::min(swap.operators.size(), max_compared_pairs);
    for (std::size_t i = 0; i < count; ++i) {
        const Lit first = step.actions[swap.operators[i].first];
        const Lit image = step.actions[swap.operators[i].second];
        sink.add(Family::Symmetry, ~prefix_equal, first, ~image);
        if (i + 1 == count) break;
        const Lit next_prefix_equal = step.allocator.allocate(VariableKind::LexLeaderAux);
        sink.add(Family::Symmetry, ~prefix_equal, first, next_prefix_equal);
        sink.add(Family::Symmetry, ~prefix_equal, ~image, next_prefix_equal);
        prefix_equal = next_prefix_equal;
    }
}

}  // namespace

void add_symmetry_breaking(const Task& task, const Step& step, ClauseSink& sink) {
    for (const ObjectClass& objects : find_symmetries(task, max_swap_distance)) {
        for (const Swap& swap : objects.swaps) {
            if (!swap.operators.empty()) add_lex_leader_clauses(swap, step, sink);
        }
    }
}

}  // namespace plansat
