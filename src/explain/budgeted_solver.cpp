#include "explain/budgeted_solver.hpp"

#include <algorithm>

#include "util/context.hpp"

namespace plansat::explanation {
namespace {

/// The work of passing an assumption or reading a value, which the solver does not count.
constexpr Work work_per_variable = 20;

}  // namespace

SatResult BudgetedSolver::solve(Clause assumptions) {
    check_limits(work_per_variable * (variable_count_ + static_cast<Work>(assumptions.size())));
    if (work_limit_ <= solver_.get_work()) return SatResult::Unknown;
    const SatResult result = solver_.solve(assumptions, work_limit_ - solver_.get_work());
    work_limit_ -= work_per_variable * (variable_count_ + static_cast<Work>(assumptions.size()));
    if (result != SatResult::Sat) return result;
    model_ = {};
    for (std::int32_t variable = variable_count_; variable > 0; --variable) {
        model_.set(Lit(solver_.holds(Lit(variable)) ? variable : -variable));
    }
    return result;
}

bool BudgetedSolver::minimize_core(std::vector<Lit>& assumptions) {
    std::vector<Lit> core = assumptions;  // what the last refutation used
    for (std::size_t index = assumptions.size(); index-- > 0;) {
        check_limits(static_cast<Work>(assumptions.size()));
        std::vector<Lit> candidate = assumptions;
        candidate.erase(candidate.begin() + static_cast<std::ptrdiff_t>(index));
        if (std::ranges::contains(core, assumptions[index])) {
            const SatResult result = solve(candidate);
            if (result == SatResult::Sat) continue;
            if (result == SatResult::Unknown) {
                assumptions = core;
                return false;
            }
            core = candidate;
            std::erase_if(core, [&](Lit lit) { return !solver_.is_failed_assumption(lit); });
        }
        assumptions = std::move(candidate);
    }
    return true;
}

void BudgetedSolver::find_preferred_model(Clause preferred_literals, std::vector<Lit>& fixed) {
    for (const Lit preferred : preferred_literals) {
        check_limits(10);
        fixed.push_back(preferred);
        if (!model_.holds(preferred) && solve(fixed) != SatResult::Sat) fixed.back() = ~preferred;
    }
}

}  // namespace plansat::explanation
