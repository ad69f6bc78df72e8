// The interface of SAT and forward search: an engine runs in slices of work, so that a scheduler can
// interleave several.
#pragma once

#include <optional>

#include "plansat/result.hpp"
#include "task/plan.hpp"
#include "util/context.hpp"

namespace plansat {

enum class SearchStatus {
    Running,
    Solved,
    Unsolvable,          ///< proven
    UnsolvedIncomplete,  ///< a node limit or an incomplete method
    NoPlanWithinBound,   ///< no plan exists within the given horizons or cost bound
};

struct SearchCounts {
    std::int64_t expanded = 0;
    std::int64_t generated = 0;
    std::int64_t evaluated = 0;
    std::optional<Cost> initial_h;
};

class Engine {
public:
    Engine() = default;
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    virtual ~Engine() = default;

    /// Runs until `get_work()` has grown by about `slice`. Must not be called again after a status other than
    /// `Running`, unless the engine documents otherwise. Expensive setup belongs in the first call, so that
    /// an engine that is never scheduled costs nothing.
    virtual SearchStatus run(Work slice) = 0;
    /// Called between slices with another engine's plan or plan prefix, which this engine may use.
    virtual void receive_plan(std::span<const OpId> /*ops*/) {}
    /// The counts of a forward search.
    virtual std::optional<SearchCounts> get_counts() const { return std::nullopt; }

    Work get_work() const { return work_; }
    /// The plan and its guarantees are valid once `run` has returned `Solved`.
    const GroundPlan& get_plan() const { return plan_; }
    Proven get_proven() const { return proven_; }

protected:
    void add_work(Work work) {
        work_ += work;
        check_limits(work);
    }
    SearchStatus set_solution(GroundPlan plan, Proven proven = {}) {
        plan_ = std::move(plan);
        proven_ = proven;
        return SearchStatus::Solved;
    }

private:
    Work work_ = 0;
    GroundPlan plan_;
    Proven proven_;
};

}  // namespace plansat
