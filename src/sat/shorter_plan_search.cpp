// One `sequential` formula with fewer steps than a known plan: the SAT engine's solver for a plan window.

#include "plan_optimization/action_elimination.hpp"
#include "plan_optimization/neighborhood_search.hpp"
#include "sat/engines.hpp"
#include "sat/unrolling.hpp"

namespace plansat {
namespace {

/// The solver runs only where a plan exists, so it gets a multiple of the budget of A*.
constexpr Work solver_budget_factor = 4;

class ShorterPlanSearch final : public Engine {
public:
    ShorterPlanSearch(const Task& task, std::size_t length) : task_(task), length_(length) {}

    SearchStatus run(Work slice) override {
        if (task_.initial.holds(task_.goal)) return set_solution({});
        // Most windows have no shorter plan, and A* tells that in a fraction of the time that encoding takes.
        const auto probe = make_window_astar(task_, length_);
        const SearchStatus probe_status = probe->run(slice);
        add_work(probe->get_work());
        if (probe_status != SearchStatus::Solved || probe->get_plan().ops.size() >= length_)
            return SearchStatus::UnsolvedIncomplete;

        const auto horizon = static_cast<int>(probe->get_plan().ops.size());
        Unrolling unrolling(task_, {.encoding = &sequential_encoding}, SolverUse::Find, 0);
        while (unrolling.get_step_count() < horizon) unrolling.add_step();
        const SatResult result = unrolling.solve_horizon(horizon, solver_budget_factor * slice);
        add_work(unrolling.get_work());
        if (result != SatResult::Sat) return SearchStatus::UnsolvedIncomplete;
        GroundPlan plan{unrolling.get_plan().ops};
        add_work(
            eliminate_redundant_actions(task_, task_.initial, task_.goal, plan, StepRule::InOrder, slice));
        return set_solution(std::move(plan));
    }

private:
    const Task& task_;
    std::size_t length_;
};

}  // namespace

std::unique_ptr<Engine> make_shorter_plan_search(const Task& task, std::size_t length) {
    return std::make_unique<ShorterPlanSearch>(task, length);
}

}  // namespace plansat
