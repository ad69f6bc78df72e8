#include "encodings/invariants.hpp"

#include <cassert>
#include <ranges>

#include "util/bitset.hpp"
#include "util/context.hpp"

namespace plansat {
namespace {

/// For a smaller clique, pairwise clauses are no larger than a chain, and propagate in one step.
constexpr std::size_t min_chained_clique_size = 10;
/// Clauses per state, for each precondition or effect of the task. More mutexes cost more than they prune.
constexpr std::size_t mutex_clauses_per_literal = 4;

/// The mutex pairs that no clause covers yet.
class MutexGraph {
public:
    using Exclusion = std::function<bool(Literal, Literal)>;

    /// `uncovered` has a row for each literal of `mutexes`, and only pairs that `are_exclusive` accepts.
    MutexGraph(const Task& task, const Mutexes& mutexes, BitMatrix uncovered, Exclusion are_exclusive)
        : are_exclusive_(std::move(are_exclusive)),
          literals_(mutexes.get_literals()),
          indices_(task.get_literal_count(), untracked),
          uncovered_(std::move(uncovered)),
          members_(literals_.size()) {
        for (std::size_t i = 0; i < literals_.size(); ++i) indices_[literals_[i]] = i;
    }

    bool has_uncovered_pair(Literal literal) const {
        return indices_[literal] != untracked && std::ranges::any_of(uncovered_.get_row(indices_[literal]),
                                                                     [](BitWord word) { return word != 0; });
    }

    /// A greedily grown clique that contains `literal`, which must have an uncovered pair.
    std::vector<Literal> grow_clique(Literal literal) const {
        assert(has_uncovered_pair(literal));
        std::vector<Literal> clique{literal};
        for_each_bit(uncovered_.get_row(indices_[literal]), [&](std::size_t index) {
            check_limits();
            const Literal other = literals_[index];
            if (std::ranges::all_of(clique, [&](Literal member) { return are_exclusive_(member, other); }))
                clique.push_back(other);
        });
        return clique;
    }

    /// Calls `visit` once for each uncovered pair of `clique`.
    template <class Visit>
    void for_each_uncovered_pair(std::span<const Literal> clique, const Visit& visit) const {
        for (const Literal member : clique) {
            for (const Literal other : clique) {
                if (member < other && uncovered_.test(indices_[member], indices_[other]))
                    visit(member, other);
            }
        }
    }

    void cover_pairs(std::span<const Literal> clique) {
        members_.reset();
        for (const Literal member : clique) members_.set(indices_[member]);
        for (const Literal member : clique) {
            check_limits(static_cast<Work>(literals_.size() / bits_per_word));
            const std::span<BitWord> row = uncovered_.get_row(indices_[member]);
            for (std::size_t w = 0; w < row.size(); ++w) row[w] &= ~members_.get_words()[w];
        }
    }

private:
    static constexpr std::size_t untracked = SIZE_MAX;

    Exclusion are_exclusive_;
    std::span<const Literal> literals_;
    IdVector<Literal, std::size_t> indices_;
    BitMatrix uncovered_;
    Bitset members_;
};

/// Writes at-most-one constraints, and counts their clauses.
class CliqueWriter {
public:
    CliqueWriter(Family family, StateVariables current, VariableAllocator& allocator, ClauseSink& sink)
        : family_(family), current_(current), allocator_(allocator), sink_(sink) {}

    void add_clique(std::span<const Literal> clique) {
        if (clique.size() >= min_chained_clique_size) return add_chain(clique);
        for (std::size_t i = 0; i < clique.size(); ++i) {
            for (const Literal other : clique.first(i)) add_pair(other, clique[i]);
        }
    }

    /// Covers the pairs of `graph` with cliques, as far as the size of the task justifies.
    void cover_graph(const Task& task, MutexGraph& graph) {
        const std::size_t max_clause_count =
            mutex_clauses_per_literal *
            (task.preconditions.get_values().size() + task.effects.get_values().size());
        for (const Literal literal : task.get_literals()) {
            check_limits();
            while (clause_count_ < max_clause_count && graph.has_uncovered_pair(literal)) {
                const std::vector<Literal> clique = graph.grow_clique(literal);
                if (clique.size() >= min_chained_clique_size) {
                    add_chain(clique);
                } else {
                    graph.for_each_uncovered_pair(clique, std::bind_front(&CliqueWriter::add_pair, this));
                }
                graph.cover_pairs(clique);
            }
        }
    }

private:
    void add_pair(Literal first, Literal second) {
        sink_.add(family_, ~current_[first], ~current_[second]);
        ++clause_count_;
    }

    void add_chain(std::span<const Literal> clique) {
        std::vector<Lit> lits;
        for (const Literal member : clique) lits.push_back(current_[member]);
        add_at_most_one(family_, lits, allocator_.make_factory(VariableKind::AtMostOneAux), sink_);
        clause_count_ += 3 * lits.size();
    }

    Family family_;
    StateVariables current_;
    VariableAllocator& allocator_;
    ClauseSink& sink_;
    std::size_t clause_count_ = 0;
};

}  // namespace

void add_invariants(const Task& task, const Mutexes* mutexes, StateVariables current,
                    VariableAllocator& allocator, ClauseSink& sink) {
    std::optional<MutexGraph> graph;
    if (mutexes != nullptr)
        graph.emplace(task, *mutexes, mutexes->build_exclusion_matrix(),
                      std::bind_front(&Mutexes::are_mutex, mutexes));
    CliqueWriter writer(Family::Invariant, current, allocator, sink);
    // Groups are encoded in full, even where h^2 misses a pair, because the step's clauses depend on them.
    for (const GroupId group : task.mutex_groups.get_ids()) {
        const std::vector clique(std::from_range,
                                 task.mutex_groups[group] | std::views::transform(make_positive));
        writer.add_clique(clique);
        if (graph) graph->cover_pairs(clique);
    }
    if (!graph) return;
    for (const Literal literal : task.get_literals()) {
        if (!mutexes->is_reachable(literal)) sink.add(Family::Invariant, ~current[literal]);
    }
    writer.cover_graph(task, *graph);
}

void add_dead_ends(const Task& task, const Mutexes& mutexes, const DeadEnds& dead_ends,
                   StateVariables current, VariableAllocator& allocator, ClauseSink& sink) {
    if (!dead_ends.has_dead_pairs()) return;
    const auto is_dead_pair = [&](Literal first, Literal second) {
        return first.is_positive() && second.is_positive() &&
               dead_ends.is_dead_pair(first.get_fact(), second.get_fact());
    };
    const std::span<const Literal> literals = mutexes.get_literals();
    BitMatrix pairs(literals.size());
    std::vector<std::size_t> alive_indexes;
    for (std::size_t i = 0; i < literals.size(); ++i) {
        if (!literals[i].is_positive() || !mutexes.is_reachable(literals[i])) continue;
        if (is_dead_pair(literals[i], literals[i])) {
            sink.add(Family::DeadEnd, ~current[literals[i]]);
            continue;
        }
        check_limits(static_cast<Work>(3 * alive_indexes.size()));
        for (const std::size_t j : alive_indexes) {
            if (is_dead_pair(literals[i], literals[j]) && !mutexes.are_mutex(literals[i], literals[j]))
                pairs.set_symmetric(i, j);
        }
        alive_indexes.push_back(i);
    }
    MutexGraph graph(task, mutexes, std::move(pairs), is_dead_pair);
    CliqueWriter(Family::DeadEnd, current, allocator, sink).cover_graph(task, graph);
}

void add_useless_operators(const Task& task, const Mutexes& mutexes, const DeadEnds& dead_ends,
                           ActionVariables actions, ClauseSink& sink) {
    for (const OpId op : task.operators.get_ids()) {
        if (mutexes.is_reachable(op) && dead_ends.get_useless_operators()[op] != 0)
            sink.add(Family::DeadEnd, ~actions[op]);
    }
}

void add_dead_operators(const Task& task, const Mutexes& mutexes, ActionVariables actions, ClauseSink& sink) {
    for (const OpId op : task.operators.get_ids()) {
        if (!mutexes.is_reachable(op)) sink.add(Family::Invariant, ~actions[op]);
    }
}

}  // namespace plansat
