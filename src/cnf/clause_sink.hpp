// Encodings write clauses into a sink. The solver, the file writers, the counter and `explain` are all sinks,
// so they all see the same formula.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "cnf/lit.hpp"
#include "util/choices.hpp"

namespace plansat {

enum class Family : std::uint8_t {
    Initial,
    Goal,
    Precondition,
    Postcondition,
    Frame,
    PropositionMutex,
    OperatorMutex,
    Trigger,    ///< a conditional effect fires when its operator is applied and its condition holds
    Axiom,      ///< a derived fact holds exactly when the body of one of its axioms does
    Rank,       ///< recursive axioms do not support each other in a cycle
    Graph,      ///< facts and operators outside a layer of the planning graph are false
    Invariant,  ///< redundant: excludes unreachable states
    Symmetry,   ///< symmetry breaking: keeps one of two symmetric plans
    DeadEnd,    ///< derived: what no state on the way to the goal holds
    Landmark,   ///< derived: the steps left suffice for the landmarks left
};

inline constexpr std::array<Choice<Family>, 15> family_choices{{
    {Family::Initial, "initial"},
    {Family::Goal, "goal"},
    {Family::Precondition, "precondition"},
    {Family::Postcondition, "postcondition"},
    {Family::Frame, "frame"},
    {Family::PropositionMutex, "proposition-mutex"},
    {Family::OperatorMutex, "operator-mutex"},
    {Family::Trigger, "trigger"},
    {Family::Axiom, "rule"},  // the name in options and output
    {Family::Rank, "rank"},
    {Family::Graph, "graph"},
    {Family::Invariant, "invariant"},
    {Family::Symmetry, "symmetry"},
    {Family::DeadEnd, "dead-end"},
    {Family::Landmark, "landmark"},
}};

using Clause = std::span<const Lit>;

class ClauseSink {
public:
    ClauseSink() = default;
    ClauseSink(const ClauseSink&) = delete;
    ClauseSink& operator=(const ClauseSink&) = delete;
    virtual ~ClauseSink() = default;

    virtual void receive_clause(Family family, Clause clause) = 0;

    /// Adds the clause made of these literals and lists of literals.
    template <class... Parts>
    void add(Family family, const Parts&... parts) {
        buffer_.clear();
        (append(parts), ...);
        receive_clause(family, buffer_);
    }

private:
    void append(Lit lit) { buffer_.push_back(lit); }
    void append(Clause lits) { buffer_.append_range(lits); }

    std::vector<Lit> buffer_;
};

class ClauseCounter final : public ClauseSink {
public:
    void receive_clause(Family /*family*/, Clause /*clause*/) override { ++count_; }
    std::int64_t get_clause_count() const { return count_; }

private:
    std::int64_t count_ = 0;
};

}  // namespace plansat
