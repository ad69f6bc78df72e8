// The SAT engines. Each is an `Engine` on the task of `analyses`, which must outlive it.
#pragma once

#include <functional>
#include <memory>

#include "analysis/analyses.hpp"
#include "encodings/formula.hpp"
#include "plansat/solve.hpp"
#include "sat/horizon_queue.hpp"
#include "task/engine.hpp"

namespace plansat {

struct SatOptions {
    const EncodingDefinition* encoding = &forall_encoding;
    bool plain = false;  ///< no derived clauses
    std::uint32_t seed = 0;
    std::size_t memory_budget = std::size_t{1} << 31U;  ///< in bytes; bounds the interleaved horizons
    /// Interleaved horizons then exceed `memory_budget` instead of returning `UnsolvedIncomplete`.
    bool is_only_engine = false;
    /// Shared by incremental horizons on several threads. It replaces their range and `on_horizon`.
    std::shared_ptr<HorizonQueue> queue{};
    /// The work that incremental horizons of `forall` give to a search over steps with the best bound,
    /// relative to the solver's.
    double step_search_weight = 0;
    /// Called for each horizon as soon as it is decided.
    std::function<void(const HorizonReport&)> on_horizon{};
    /// Called when subgoal search stalls, with the path to the state that has the fewest remaining goals.
    std::function<void(std::span<const OpId>)> on_progress{};
};

/// No plan of this encoding has fewer steps.
int compute_step_lower_bound(Analyses& analyses, const EncodingDefinition* encoding, bool plain);

/// What is proven of a plan with steps, when no plan has fewer than `min_step_count` of them.
Proven get_proven_minimality(const Task& task, const EncodingDefinition* encoding, const GroundPlan& plan,
                             int min_step_count);

/// Decides the horizons in order, and stops at the first that has a plan.
std::unique_ptr<Engine> make_incremental_horizon_search(Analyses& analyses, HorizonRange range,
                                                        SatOptions options);

/// Shares the work among several horizons. Unless `options.is_only_engine` is set, it returns
/// `UnsolvedIncomplete` when all horizons within `options.memory_budget` are refuted.
std::unique_ptr<Engine> make_interleaved_horizon_search(Analyses& analyses, SatOptions options);

/// Searches for a plan of fewer than `length` operators, with one formula. `task` must be small. It is
/// incomplete.
std::unique_ptr<Engine> make_shorter_plan_search(const Task& task, std::size_t length);

/// Searches over subgoals, each solved by a small formula. It is incomplete.
std::unique_ptr<Engine> make_subgoal_search(Analyses& analyses, SatOptions options);

}  // namespace plansat
