// The landmark-cut heuristic (Helmert and Domshlak 2009), with the quick cuts and the tie-breaking of Lauer
// and Fickert (2020). It is admissible on every task: the effects of an operator share its cost, axioms are
// free and a negated derived fact counts as true. It is not consistent.
#pragma once

#include "analysis/cost_queue.hpp"
#include "analysis/relaxed_task.hpp"
#include "heuristics/cost_type.hpp"
#include "util/work.hpp"

namespace plansat {

using CutId = Id<struct CutTag>;

/// Disjunctive action landmarks, each with its part of a cost partitioning.
struct Cuts {
    JaggedArray<CutId, OpId> members;
    IdVector<CutId, RelaxedCost> costs;
};

/// Not thread-safe; instances can share the `RelaxedTask`.
class LmCut {
public:
    explicit LmCut(const RelaxedTask& relaxed, CostType costs = CostType::Task);

    /// A lower bound on the cost from `state` to the task's goal, or `unreachable`. If the work of this call
    /// exceeds `budget`, it returns the weaker bound of the cuts found so far. Appends the cuts to `cuts`
    /// unless that is null.
    Cost evaluate(const State& state, Work budget = std::numeric_limits<Work>::max(), Cuts* cuts = nullptr);
    /// Subtracts `cost` from the operators of `cut`, a landmark of the state of the next `evaluate`, whose
    /// result then excludes `cost`.
    void assume_cut(std::span<const OpId> cut, RelaxedCost cost);

    /// All work so far.
    Work get_work() const { return work_; }

private:
    struct Action {
        RelaxedCost cost = 0;
        AtomId hmax_supporter;  ///< the condition of the highest h^max, once all are reached
        std::uint32_t unsatisfied_count = 0;
    };

    template <class Visit>
    void for_each_action(OpId op, const Visit& visit) const;
    void relax_effects(RelaxedId action, RelaxedCost cost);
    bool compute_hmax(const State& state);
    void update_supporter(RelaxedId action);
    void update_hmax();
    AtomId select_supporter(std::span<const AtomId> condition, RelaxedCost max_hmax) const;
    bool has_precondition_in_goal_zone(RelaxedId action) const;
    void compute_goal_zone(AtomId goal);
    RelaxedCost extract_cut();

    const RelaxedTask& relaxed_;
    CostType costs_;
    JaggedArray<AtomId, RelaxedId> achievers_;
    std::vector<AtomId> goal_;
    IdVector<RelaxedId, Action> initial_actions_;
    IdVector<RelaxedId, Action> actions_;
    IdVector<AtomId, RelaxedCost> hmax_;
    IdVector<AtomId, std::uint8_t> is_goal_;
    IdVector<AtomId, std::uint8_t> has_free_achiever_;
    IdVector<AtomId, std::uint8_t> in_goal_zone_;
    IdVector<OpId, std::uint8_t> in_cut_;
    CostQueue<AtomId> queue_;
    std::vector<RelaxedId> ready_;
    std::vector<AtomId> goal_zone_;
    std::vector<RelaxedId> cut_candidates_;
    std::vector<OpId> cut_;
    Work work_ = 0;
};

}  // namespace plansat
