// The solver queries of `explain`. Each result is defined by a lexicographic order, so the output is the same
// with every version of CaDiCaL.
#pragma once

#include "encodings/formula.hpp"
#include "sat/solver.hpp"

namespace plansat::explanation {

/// A solver with a work limit, which stores its last model.
class BudgetedSolver {
public:
    /// Models assign the variables from 1 to `variable_count`.
    explicit BudgetedSolver(std::int64_t variable_count = 0)
        : variable_count_(static_cast<std::int32_t>(variable_count)) {}

    Solver& get_sat_solver() { return solver_; }
    /// A variable that the formula does not use.
    Lit allocate_variable() { return Lit(variable_count_ + ++extra_variable_count_); }
    /// Allows `work` from now on, in place of any remaining work.
    void set_work_limit(Work work) { work_limit_ = solver_.get_work() + work; }
    /// Returns `Unknown` once the work limit is reached.
    SatResult solve(Clause assumptions = {});
    /// The model of the last satisfiable call of `solve`.
    const Model& get_model() const { return model_; }

    /// Reduces the unsatisfiable `assumptions` to a minimal core, trying to remove the last ones first.
    /// Returns false if the work limit is reached; the core may then not be minimal.
    bool minimize_core(std::vector<Lit>& assumptions);

    /// For each literal of `preferred_literals`, in order, appends it to `fixed` if the formula stays
    /// satisfiable under those assumptions; otherwise appends its negation. The last model satisfies `fixed`,
    /// before and after the call.
    void find_preferred_model(Clause preferred_literals, std::vector<Lit>& fixed);

private:
    Solver solver_{SolverUse::Refute};
    std::int32_t variable_count_;
    std::int32_t extra_variable_count_ = 0;
    Work work_limit_ = 0;
    Model model_;
};

}  // namespace plansat::explanation
