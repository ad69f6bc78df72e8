// Relaxed costs and relaxed plans: h^max and h^add (Bonet and Geffner 2001) by Dijkstra's algorithm, and the
// plan of h^FF from their best supporters (Hoffmann and Nebel 2001; Keyder and Geffner 2008).
#pragma once

#include "analysis/cost_queue.hpp"
#include "analysis/relaxed_task.hpp"
#include "util/work.hpp"

namespace plansat {

/// How the costs of a conjunction's parts make up its own.
enum class Combine { Max, Add };
enum class Extent { UntilGoal, Fixpoint };

/// The mutable state of explorations of a shared `RelaxedTask`. Operators initially have the task's scaled
/// costs.
class RelaxedExploration {
public:
    /// The cost of an unreached atom. As an operator's cost, it excludes the operator.
    static constexpr Cost unreachable = plansat::unreachable;
    /// h^add can grow exponentially, so costs saturate here.
    static constexpr Cost max_cost = (Cost{1} << 47) - 1;

    explicit RelaxedExploration(const RelaxedTask& relaxed);

    void set_cost(OpId op, Cost cost);
    /// Sets the cost of every operator to `get_operator_cost(op)`.
    template <class GetCost>
    void set_costs(const GetCost& get_operator_cost) {
        for (const OpId op : relaxed_.task.operators.get_ids()) set_cost(op, get_operator_cost(op));
        work_ += static_cast<Work>(2 * initial_progress_.size());
    }

    /// Returns the cost of `goal`, or `unreachable`. After `UntilGoal`, a cost at or above that of the most
    /// expensive goal may be reported too high, or as unreachable.
    Cost explore(const State& state, std::span<const Literal> goal, Combine combine = Combine::Add,
                 Extent extent = Extent::UntilGoal);

    Cost get_cost(Literal literal) const {
        return relaxed_.tracks(literal) ? widen_cost(costs_[RelaxedTask::get_atom(literal)]) : 0;
    }
    /// The cost of the precondition; `unreachable` for an excluded operator too.
    Cost get_cost(OpId op) const { return get_cost(RelaxedTask::get_action(op)); }
    /// The best supporter of `literal`; invalid if it is true in the explored state or derived by an axiom.
    OpId get_supporter(Literal literal) const;

    /// The best supporters that `goal` needs, each once and after the supporters of its preconditions.
    /// Unreached literals are skipped. Valid until the next call.
    std::span<const OpId> extract_relaxed_plan(std::span<const Literal> goal);
    /// The operators of the last relaxed plan whose supporting effect has conditions of cost 0.
    std::span<const OpId> get_preferred_operators() const { return preferred_; }

    /// The same in terms of the relaxed task.
    Cost get_cost(RelaxedId action) const;
    RelaxedId get_supporter(AtomId atom) const {
        return costs_[atom] == infinite_relaxed_cost ? RelaxedId() : supporters_[atom];
    }

    /// All work so far.
    Work get_work() const { return work_; }

private:
    /// An action's cost so far in the high bits, and the number of its unreached conditions in the low byte:
    /// one addition updates both.
    using Progress = std::uint64_t;
    static constexpr unsigned count_bits = 8;
    static constexpr Progress count_mask = (Progress{1} << count_bits) - 1;

    template <Combine Mode>
    void run_dijkstra(std::size_t open_goal_count);
    void collect_supporters(AtomId root);

    const RelaxedTask& relaxed_;
    IdVector<RelaxedId, Progress> initial_progress_;
    IdVector<RelaxedId, Progress> progress_;
    IdVector<AtomId, RelaxedCost> costs_;
    IdVector<AtomId, RelaxedId> supporters_;
    IdVector<AtomId, std::uint8_t> is_goal_;
    CostQueue<AtomId> queue_;
    std::vector<RelaxedId> ready_;

    std::uint64_t stamp_ = 0;
    IdVector<AtomId, std::uint64_t> atom_stamps_;
    IdVector<OpId, std::uint64_t> op_stamps_;
    IdVector<OpId, std::uint64_t> preferred_stamps_;
    std::vector<std::pair<RelaxedId, std::uint32_t>> stack_;  ///< with the number of conditions visited
    std::vector<OpId> plan_;
    std::vector<OpId> preferred_;
    Work work_ = 0;
};

}  // namespace plansat
