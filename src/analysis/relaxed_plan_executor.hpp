// Executes a relaxed plan in the real task, as far as its operators are applicable.
//
// A literal is required while it is a precondition of a pending operator. An operator threatens a required
// literal if it has the opposite effect, and is postponed while an operator without threats is applicable.
#pragma once

#include <span>
#include <vector>

#include "task/simulator.hpp"
#include "util/work.hpp"

namespace plansat {

struct ExecutionPolicy {
    /// The task's goal literals are always required.
    bool requires_goal = false;
    /// A threat counts even if the required literal is false in the current state.
    bool counts_threats_to_false_literals = false;
    /// An applicable operator that achieves no required literal is removed without being executed.
    bool skips_useless_operators = false;
    /// A scan ends at the first operator that it executes, which keeps the order closest to the given one.
    bool rescans_after_each_operator = false;
};

class RelaxedPlanExecutor {
public:
    /// Counted since `start`, for the caller's estimate of work.
    struct Counts {
        Work scanned = 0;     ///< entries of the pending list
        Work applicable = 0;  ///< scanned entries that were applicable
    };

    /// `task` must outlive it.
    RelaxedPlanExecutor(const Task& task, ExecutionPolicy policy);

    /// Makes `operators`, which must be distinct, the pending ones in `state`.
    void start(const State& state, std::span<const OpId> operators);
    /// Scans the pending operators in order, and executes the applicable ones that have no threats, or else
    /// the first applicable one. Returns false if none is applicable.
    bool execute_applicable();
    /// Executes `replacement`, which must be applicable, instead of the pending operator `original`.
    void execute_replacement(OpId original, OpId replacement);

    bool is_applicable(OpId op) const { return simulator_.is_applicable(state_, op); }
    /// Whether `literal` is required and false.
    bool is_unsatisfied(Literal literal) const {
        return required_counts_[literal] != 0 && !state_.holds(literal);
    }
    /// The number of required literals that `op` threatens, not counting its own precondition as a
    /// requirement.
    int count_threats(OpId op) const;

    const State& get_state() const { return state_; }
    /// Has invalid entries for removed operators if `rescans_after_each_operator` is set.
    std::span<const OpId> get_pending() const { return std::span(pending_).subspan(first_pending_); }
    std::span<const OpId> get_executed() const { return executed_; }
    const Counts& get_counts() const { return counts_; }

private:
    bool is_useless(OpId op) const;
    /// Invalidates an entry of `pending_`, and returns its operator.
    OpId remove_pending(OpId& entry);
    void compact_pending();
    void execute(OpId op);

    const Task& task_;
    ExecutionPolicy policy_;
    Simulator simulator_;
    State state_;
    std::vector<OpId> pending_;
    std::size_t first_pending_ = 0;  ///< all entries before this index are invalid
    std::vector<OpId> executed_;
    IdVector<Literal, std::uint32_t> required_counts_;
    Counts counts_;
};

}  // namespace plansat
