// Goal-directed branching: Rintanen, "Planning as satisfiability: heuristics" (2012).
//
// A traversal goes backwards from the goal through the partial assignment. A literal that a true operator
// achieves depends on that operator's preconditions; any other is assumed to persist from the previous state.
// If it is false there, the next decision is an achiever. When all literals are supported, the visited
// operators are a plan, long before the assignment is complete.
//
// The traversal follows the formula's own clauses (see `Encoding`), so it serves every encoding. It resumes
// after each decision, and restarts only after a backtrack.
#pragma once

#include <optional>

#include "encodings/formula.hpp"
#include "sat/solver.hpp"
#include "task/simulator.hpp"
#include "util/bitset.hpp"
#include "util/random.hpp"

namespace plansat {

class GoalDirectedBranching final : public DecisionHeuristic {
public:
    GoalDirectedBranching(const Formula& formula, std::uint32_t seed);

    /// Allocates the variables up to `horizon`, and has `solver` report those that the traversal reads.
    void extend_to_horizon(int horizon, Solver& solver);
    /// Discards the plan, and restarts the traversal from the goal at `horizon`.
    void set_goal_horizon(int horizon);
    const std::optional<GroundPlan>& get_plan() const { return plan_; }

    void notify_assignment(std::span<const int> dimacs_literals) override;
    void notify_new_level() override { level_starts_.push_back(trail_.size()); }
    void notify_backtrack(std::size_t level) override;
    void notify_learned_literal(Lit lit) override;
    Lit select_decision() override;
    bool is_done() const override { return plan_.has_value(); }
    Work get_work() const override { return work_; }

private:
    /// A literal as an index: twice its variable, plus one if negative. In a `SupportClause` it is relative
    /// to the variable block of the supported literal.
    using Code = std::int32_t;
    static constexpr Code no_code = INT32_MIN;
    enum class Value : std::int8_t { False = -1, Unassigned = 0, True = 1 };

    /// A clause that supports a literal: by `default_literal`, unless that is false or an alternative is
    /// true. The alternatives are the range [`begin_index`, `end_index`) of `alternatives_`.
    struct SupportClause {
        Code default_literal = no_code;
        std::uint32_t begin_index = 0;
        std::uint32_t end_index = 0;
    };
    struct LiteralInfo {
        std::uint32_t traversal_stamp = 0;
        Code parent_literal = 0;
        std::uint32_t candidate_stamp = 0;
        float activity = 0;
        Value value = Value::Unassigned;
    };

    static Code get_code(Lit lit) { return 2 * lit.get_variable() + (lit.is_positive() ? 0 : 1); }
    LiteralInfo& get_info(Code code) { return literal_infos_[static_cast<std::size_t>(code)]; }
    float get_activity(Code code) { return get_info(code & ~1).activity; }
    void collect_support_clauses(const ClauseTemplate& clause_template,
                                 std::vector<std::pair<Id<SupportClause>, SupportClause>>& support_clauses);
    void restart_traversal();
    void visit_literal(Code code, Code parent_literal);
    Code get_block_offset(Code code) const { return (code - 2) - (code - 2) % (2 * formula_.get_period()); }
    std::span<const SupportClause> get_support_clauses(Code code, Code block_offset) const;
    Code examine_literal(Code code, bool was_deferred);
    Code select_decision_by_activity(Code candidate);
    Code find_true_alternative(const SupportClause& support_clause, Code block_offset);
    Code select_unassigned_alternative(const SupportClause& support_clause, Code block_offset);
    void extract_plan();

    const Formula& formula_;
    JaggedArray<Id<SupportClause>, SupportClause>
        support_clauses_;  ///< by the literal's code in the first block
    std::vector<Code> alternatives_;
    Bitset is_read_;  ///< by variable of the first block
    Simulator simulator_;
    RandomNumberGenerator random_;

    std::vector<LiteralInfo> literal_infos_;
    std::vector<Code> trail_;
    std::vector<std::size_t> level_starts_;

    int horizon_ = 0;
    std::uint32_t traversal_stamp_ = 0;
    bool needs_restart_ = true;
    bool is_suspended_ = false;  ///< the candidate plan was invalid; until the next backtrack
    std::vector<Code> stack_;
    std::vector<Code> deferred_;  ///< a min-heap of true literals without support
    std::vector<Code> candidate_stack_;
    std::uint32_t candidate_stamp_ = 0;
    float activity_increment_ = 1;
    std::optional<GroundPlan> plan_;
    Work work_ = 0;
};

}  // namespace plansat
