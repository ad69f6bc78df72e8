// The two heuristics of LAMA (Richter and Westphal 2010): h^FF with its preferred operators, and the landmark
// count. Safe on every task. Path-dependent, and not admissible.
#pragma once

#include "analysis/relaxed_exploration.hpp"
#include "heuristics/cost_type.hpp"
#include "heuristics/evaluator.hpp"
#include "heuristics/landmark_count.hpp"
#include "util/random.hpp"

namespace plansat {

/// The spans and `exploration` are valid until the next evaluation. Costs are scaled as in `RelaxedTask`, and
/// at most `RelaxedExploration::max_cost`.
struct LamaEstimate {
    RelaxedCost ff = 0;
    std::uint32_t landmark_count = 0;
    /// `landmark_count` times the mean operator cost in the relaxed plan of the initial state.
    RelaxedCost landmark_cost = 0;
    /// Whether `ff` or `landmark_count` is lower than in all earlier evaluations.
    bool is_progress = false;
    std::span<const OpId> relaxed_plan{};
    std::span<const OpId> preferred_operators{};  ///< all applicable
    const RelaxedExploration* exploration = nullptr;
};

/// A `DeferredEvaluator`.
class LamaEvaluator {
public:
    using Estimate = LamaEstimate;

    /// Unless `random` is null, it draws a factor for each operator's cost, so that ties between best
    /// supporters break consistently in all states and differently for each seed.
    LamaEvaluator(const RelaxedTask& relaxed, const LandmarkCounter& landmarks, CostType costs,
                  RandomNumberGenerator* random);

    void start_path(StateId parent) { std::ranges::copy(statuses_.get_row(parent), path_status_.begin()); }
    void extend_path(const State& parent, const State& state) {
        landmarks_.progress_status(parent, state, path_status_);
    }
    std::optional<Estimate> evaluate(StateId id, StateId parent, const State& state,
                                     const State* parent_state, Work& work);
    std::size_t get_byte_count() const { return statuses_.get_byte_count(); }

private:
    Cost get_operator_cost(OpId op) const {
        return std::min(Cost{get_scaled_cost(relaxed_, op, costs_)}, RelaxedExploration::max_cost) +
               cost_offset_;
    }

    const RelaxedTask& relaxed_;
    const LandmarkCounter& landmarks_;
    CostType costs_;
    RelaxedCost cost_offset_;  ///< added to each cost, so that zero-cost operators count too
    RelaxedCost mean_operator_cost_ = 1;
    RelaxedCost min_ff_ = infinite_relaxed_cost;
    std::uint32_t min_landmark_count_ = std::numeric_limits<std::uint32_t>::max();
    RelaxedExploration exploration_;
    Arena<StateId, BitWord> statuses_;
    std::vector<BitWord> path_status_;
    std::vector<OpId> preferred_operators_;
};

}  // namespace plansat
