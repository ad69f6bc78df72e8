// Pruning methods remove operators, dead ends and symmetric duplicates from a search.
#pragma once

#include <concepts>
#include <memory>
#include <tuple>
#include <vector>

#include "analysis/dead_ends.hpp"
#include "util/work.hpp"

namespace plansat {

/// `is_dead_end` may assume that `parent` is none. `prune_operators` is never called for a goal state.
/// States that `canonicalize` makes equal must have the same cost to the goal.
template <class P, class S>
concept PruningMethod = requires(P pruning, const S& state, const S& parent, S& mutable_state,
                                 std::vector<OpId>& ops, Work& work) {
    { pruning.is_dead_end(state, parent) } -> std::same_as<bool>;
    pruning.prune_operators(state, ops, work);
    pruning.canonicalize(mutable_state, work);
};

/// A pruning method derives from this and hides the functions that it implements.
struct NoPruning {
    static bool is_dead_end(const auto& /*state*/, const auto& /*parent*/) { return false; }
    static void prune_operators(const auto& /*state*/, std::vector<OpId>& /*ops*/, Work& /*work*/) {}
    static void canonicalize(auto& /*state*/, Work& /*work*/) {}
};

/// Prunes the states with a pair of facts that h^2 proves dead. Preserves all plans.
class DeadEndPruning : public NoPruning {
public:
    /// Prunes nothing if `dead_ends` is null.
    explicit DeadEndPruning(std::shared_ptr<const DeadEnds> dead_ends) : dead_ends_(std::move(dead_ends)) {}

    bool is_dead_end(const State& state, const State& parent) const {
        return dead_ends_ && dead_ends_->is_dead_end(state, parent);
    }

private:
    std::shared_ptr<const DeadEnds> dead_ends_;
};

/// Applies all `Methods`, in order.
template <class... Methods>
class CombinedPruning {
public:
    explicit CombinedPruning(Methods... methods) : methods_(std::move(methods)...) {}

    bool is_dead_end(const auto& state, const auto& parent) {
        return (std::get<Methods>(methods_).is_dead_end(state, parent) || ...);
    }
    void prune_operators(const auto& state, std::vector<OpId>& ops, Work& work) {
        (std::get<Methods>(methods_).prune_operators(state, ops, work), ...);
    }
    void canonicalize(auto& state, Work& work) {
        (std::get<Methods>(methods_).canonicalize(state, work), ...);
    }

private:
    std::tuple<Methods...> methods_;
};

}  // namespace plansat
