// Pairs of facts that no state on the way to the goal holds: h^2 backwards from the goal, narrowed by the
// forward mutexes (Alcázar and Torralba 2015).
#pragma once

#include "analysis/h2.hpp"
#include "task/selection.hpp"

namespace plansat {

class DeadEnds {
public:
    /// If the backward fixpoint needs more than `budget`, only the operators that `mutexes` proves
    /// unreachable are useless.
    DeadEnds(const Task& task, const Mutexes& mutexes, Work budget);

    /// The operators that are in no plan.
    const Flags<OpId>& get_useless_operators() const { return useless_; }
    /// Whether a state has no plan, judged by the facts that it has gained since `parent`.
    bool is_dead_end(const State& state, const State& parent) const;
    /// Whether no state on a path to the goal holds both facts, which may be equal. Requires
    /// `has_dead_pairs()`.
    bool is_dead_pair(FactId first, FactId second) const {
        return !alive_.test(first.index(), second.index());
    }
    /// Whether `is_dead_end` can ever be true of a reachable state.
    bool has_dead_pairs() const { return has_dead_pairs_; }
    /// Whether a larger budget could find more.
    bool has_exceeded_budget() const { return has_exceeded_budget_; }
    Work get_work() const { return work_; }

private:
    class Fixpoint;

    BitMatrix alive_;
    Flags<OpId> useless_;
    bool has_dead_pairs_ = false;
    bool has_exceeded_budget_ = false;
    Work work_ = 0;
};

}  // namespace plansat
