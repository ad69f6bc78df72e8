// Pairs of literals that no reachable state holds: h^2 reachability (Haslum and Geffner 2000) on bit rows.
#pragma once

#include <optional>

#include "analysis/bit_matrix.hpp"
#include "task/task.hpp"
#include "util/work.hpp"

namespace plansat {

/// Tracks the basic facts, and the negations in a precondition or the goal. Any other literal counts as
/// reachable and has no mutexes.
class Mutexes {
public:
    /// Empty if the fixpoint needs more than `budget`: an incomplete run would report false mutexes.
    static std::optional<Mutexes> compute(const Task& task, Work budget);

    bool is_reachable(Literal literal) const { return !are_mutex(literal, literal); }
    bool is_reachable(OpId op) const { return applicable_.test(op.index()); }
    bool are_mutex(Literal a, Literal b) const {
        return node_ids_[a].is_valid() && node_ids_[b].is_valid() &&
               !reachable_pairs_.test(node_ids_[a].index(), node_ids_[b].index());
    }
    /// Two of the literals that exclude each other, or an unreachable one twice.
    std::optional<std::pair<Literal, Literal>> find_conflict(std::span<const Literal> literals) const;
    /// The reachable literals of other facts that a reachable literal excludes, in order.
    std::vector<Literal> list_mutex_literals(Literal literal) const;
    /// The tracked literals in order. Their indexes are the rows and columns of `build_exclusion_matrix`.
    std::span<const Literal> get_literals() const { return {literals_.begin(), literals_.end()}; }
    /// The relation of `list_mutex_literals`, at one bit a pair.
    BitMatrix build_exclusion_matrix() const;

    Work get_work() const { return work_; }

private:
    using NodeId = Id<struct MutexNodeTag>;
    class Fixpoint;

    IdVector<Literal, NodeId> node_ids_;
    IdVector<NodeId, Literal> literals_;
    BitMatrix reachable_pairs_;
    Bitset reached_;
    Bitset applicable_;
    Work work_ = 0;
};

}  // namespace plansat
