#pragma once

#include "heuristics/cost_type.hpp"
#include "task/engine.hpp"
#include "util/scheduler.hpp"

namespace plansat {

/// An engine whose slices are made of small steps, such as expansions.
class StepwiseEngine : public Engine {
public:
    SearchStatus run(Work slice) final {
        const Work start = get_work();
        SearchStatus status = SearchStatus::Running;
        do {
            status = step();
        } while (status == SearchStatus::Running && get_work() - start < slice);
        return status;
    }
    std::optional<SearchCounts> get_counts() const override { return counts_; }

protected:
    virtual SearchStatus step() = 0;

    /// Runs `engine` for `slice`, charges `account`, and adds the work and counts to those of this engine.
    SearchStatus run_subsearch(Engine& engine, Work slice, WorkAccount& account) {
        const Work previous_work = engine.get_work();
        const SearchCounts old_counts = engine.get_counts().value_or(SearchCounts());
        const SearchStatus status = engine.run(slice);
        const SearchCounts new_counts = engine.get_counts().value_or(SearchCounts());
        account.work_spent += engine.get_work() - previous_work;
        add_work(engine.get_work() - previous_work);
        counts_.expanded += new_counts.expanded - old_counts.expanded;
        counts_.generated += new_counts.generated - old_counts.generated;
        counts_.evaluated += new_counts.evaluated - old_counts.evaluated;
        if (!counts_.initial_h) counts_.initial_h = new_counts.initial_h;
        return status == SearchStatus::Solved ? set_solution(engine.get_plan(), engine.get_proven()) : status;
    }

    SearchCounts counts_;
};

/// The guarantees of a plan that is optimal under `costs`.
inline Proven get_optimality_guarantees(const Task& task, CostType costs) {
    const bool has_unit_costs = task.has_unit_costs();
    return {.length = has_unit_costs || costs == CostType::Unit,
            .cost = has_unit_costs || costs == CostType::Task};
}

}  // namespace plansat
