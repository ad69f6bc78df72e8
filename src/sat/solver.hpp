// The one class that calls CaDiCaL. Misuse of its API aborts the process, so this keeps every call legal.
#pragma once

#include <cstdio>
#include <memory>
#include <string>

#include "cnf/answer.hpp"
#include "cnf/clause_sink.hpp"
#include "sat/satisfied_clause_filter.hpp"
#include "util/work.hpp"

namespace plansat {

std::string get_solver_version();
/// Whether this CaDiCaL supports a `DecisionHeuristic`. Without one it is correct, but slower.
bool has_decision_heuristic();

/// Takes the solver's decisions. Its functions are callbacks of CaDiCaL, and must not call `check_limits`.
class DecisionHeuristic {
public:
    DecisionHeuristic() = default;
    DecisionHeuristic(const DecisionHeuristic&) = delete;
    DecisionHeuristic& operator=(const DecisionHeuristic&) = delete;
    virtual ~DecisionHeuristic() = default;

    /// A literal may be reported again after a backtrack that kept it.
    virtual void notify_assignment(std::span<const int> dimacs) = 0;
    virtual void notify_new_level() = 0;
    virtual void notify_backtrack(std::size_t level) = 0;
    /// A literal of a learned clause; an invalid `lit` ends the clause.
    virtual void notify_learned_literal(Lit lit) = 0;
    /// An unassigned literal, or an invalid one to leave the decision to the solver.
    virtual Lit select_decision() = 0;
    /// Whether the heuristic has found a solution, so that the solver can stop.
    virtual bool is_done() const = 0;
    virtual Work get_work() const = 0;
};

enum class SolverUse {
    Refute,  ///< long runs, mostly towards "unsatisfiable"
    Find,    ///< short runs towards a model, which inprocessing would only delay
};

class Solver final : public ClauseSink {
public:
    static constexpr Work no_limit = INT64_MAX;

    explicit Solver(SolverUse use, std::uint32_t seed = 0);
    ~Solver() override;

    /// Writes a DRAT proof, as text. Before the first clause; the stream must outlive the solver.
    void trace_proof(std::FILE* stream);

    void receive_clause(Family family, Clause clause) override;
    /// Prevents the elimination of a variable until `melt`, because later clauses will contain it.
    void freeze(Lit lit);
    void melt(Lit lit);
    /// Requires `has_decision_heuristic()`. `heuristic` must outlive the solver, and is notified of observed
    /// variables only.
    void connect_decision_heuristic(DecisionHeuristic& heuristic);
    void observe_variable(Lit lit);

    /// Adds a clause, which is not empty, for the next `solve` only.
    void add_temporary_clause(Clause clause);
    /// Returns `Unknown` after about `limit` work, or once the heuristic is done. Throws an `Interruption`
    /// soon after the current context stops.
    SatResult solve(std::span<const Lit> assumptions = {}, Work limit = no_limit);
    /// After `Sat`, until the next change.
    bool holds(Lit lit);
    /// After `Unsat`, until the next change: whether the refutation used this assumption.
    bool is_failed_assumption(Lit assumption);

    /// All work so far, including that of adding clauses and of the heuristic.
    Work get_work() const;

private:
    struct Backend;
    std::unique_ptr<Backend> backend_;
    SatisfiedClauseFilter clause_filter_;
};

}  // namespace plansat
