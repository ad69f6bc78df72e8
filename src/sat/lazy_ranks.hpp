// Loop formulas on demand in place of rank clauses (Lin and Zhao 2004).
//
// Rank clauses make the solver search for a numbering of the derived facts, which is hard even where the plan
// is trivial. They are therefore withheld, and a model in which derived facts support only each other is
// excluded by a loop formula. The rank clauses imply every loop formula, so each horizon keeps its answer.
#pragma once

#include "encodings/formula.hpp"
#include "sat/solver.hpp"
#include "task/simulator.hpp"

namespace plansat {

/// Forwards the clauses of a formula to a solver, without those of `Family::Rank`.
class LazyRanks final : public ClauseSink {
public:
    /// Both arguments must outlive it.
    LazyRanks(const Formula& formula, Solver& solver);

    void receive_clause(Family family, Clause clause) override;

    /// Checks states 0 to `last_time` of the solver's model. If one has unfounded facts, adds clauses that
    /// exclude the model and returns true.
    bool refine_model(int last_time);

    Work get_work() const { return work_; }

private:
    /// The unfounded facts of the lowest stratum that has any.
    std::vector<FactId> find_unfounded_set(int time);
    void add_loop_formula(std::span<const FactId> unfounded, int time);
    void add_rank_clauses(int time);

    const Formula& formula_;
    const Task& task_;
    Solver& solver_;
    std::size_t rank_clause_count_;  ///< of one state
    bool is_withholding_;
    std::optional<Simulator> simulator_;
    IdVector<AxiomId, Lit> axiom_used_;  ///< at time 0; implies the axiom's body
    int refinement_count_ = 0;
    Work work_ = 0;
};

}  // namespace plansat
