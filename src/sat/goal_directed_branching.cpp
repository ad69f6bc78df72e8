#include "sat/goal_directed_branching.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "util/context.hpp"

namespace plansat {
namespace {

// Measured costs, in units of `Work`. An assignment's includes the solver's cost of reporting it.
constexpr Work work_per_assignment = 25;
constexpr Work work_per_visit = 20;
constexpr Work work_per_decision = 100;

/// The candidates compared for one decision. More do not speed up the benchmarks.
constexpr int max_candidate_count = 20;
/// The factor by which `activity_increment_` grows with each conflict.
constexpr float activity_growth = 1.02F;

bool is_support_family(Family family) {
    return family == Family::Goal || family == Family::Precondition || family == Family::Frame ||
           family == Family::Axiom;
}

}  // namespace

GoalDirectedBranching::GoalDirectedBranching(const Formula& formula, std::uint32_t seed)
    : formula_(formula),
      is_read_(static_cast<std::size_t>(formula.get_period()) + 1),
      simulator_(formula.get_task()),
      random_(seed) {
    std::vector<std::pair<Id<SupportClause>, SupportClause>> support_clauses;
    collect_support_clauses(formula.get_state_template(), support_clauses);
    collect_support_clauses(formula.get_step_template(), support_clauses);
    support_clauses_ = JaggedArray<Id<SupportClause>, SupportClause>::group_by(
        2 * (static_cast<std::size_t>(formula.get_period()) + 1), [&](const auto& emit) {
            for (const auto& [supported_literal, support_clause] : support_clauses)
                emit(supported_literal, support_clause);
        });
}

void GoalDirectedBranching::collect_support_clauses(
    const ClauseTemplate& clause_template,
    std::vector<std::pair<Id<SupportClause>, SupportClause>>& support_clauses) {
    const std::int32_t period = formula_.get_period();
    for (const ClauseId id : clause_template.clauses.get_ids()) {
        check_limits();
        const Clause clause = clause_template.clauses[id];
        if (!is_support_family(clause_template.families[id]) || clause.size() < 2) continue;
        for (const Lit lit : clause) {
            is_read_.set(
                static_cast<std::size_t>(lit.get_variable() - (lit.get_variable() > period ? period : 0)));
        }
        const Code block_offset = clause.front().get_variable() > period ? 2 * period : 0;
        const bool has_default = clause.size() == 2 || clause_template.families[id] == Family::Frame;
        SupportClause support_clause{has_default ? get_code(clause[1]) - block_offset : no_code,
                                     static_cast<std::uint32_t>(alternatives_.size())};
        for (const Lit lit : clause.subspan(has_default ? 2 : 1))
            alternatives_.push_back(get_code(lit) - block_offset);
        support_clause.end_index = static_cast<std::uint32_t>(alternatives_.size());
        support_clauses.emplace_back(
            Id<SupportClause>(static_cast<std::size_t>(get_code(~clause.front()) - block_offset)),
            support_clause);
    }
}

void GoalDirectedBranching::extend_to_horizon(int horizon, Solver& solver) {
    const auto last = static_cast<std::int32_t>(formula_.get_variable_count(horizon));
    const auto first = std::max(1, static_cast<std::int32_t>(literal_infos_.size() / 2));
    // A reallocation copies all entries.
    if (2 * (static_cast<std::size_t>(last) + 1) > literal_infos_.capacity())
        check_allocation(literal_infos_.size() * sizeof(LiteralInfo));
    literal_infos_.resize(2 * (static_cast<std::size_t>(last) + 1));
    for (std::int32_t variable = first; variable <= last; ++variable) {
        check_limits();
        if (is_read_.test(static_cast<std::size_t>((variable - 1) % formula_.get_period()) + 1))
            solver.observe_variable(Lit(variable));
    }
}

void GoalDirectedBranching::set_goal_horizon(int horizon) {
    assert(2 * static_cast<std::size_t>(formula_.get_variable_count(horizon)) < literal_infos_.size());
    horizon_ = horizon;
    plan_.reset();
    needs_restart_ = true;
}

void GoalDirectedBranching::notify_assignment(std::span<const int> dimacs_literals) {
    work_ += work_per_assignment * static_cast<Work>(dimacs_literals.size());
    for (const int dimacs_literal : dimacs_literals) {
        const Code code = get_code(Lit(dimacs_literal));
        get_info(code).value = Value::True;
        LiteralInfo& opposite = get_info(code ^ 1);
        opposite.value = Value::False;
        trail_.push_back(code);
        // The traversal assumed that the opposite literal persists, so its parent needs another support.
        if (!needs_restart_ && opposite.traversal_stamp == traversal_stamp_)
            stack_.push_back(opposite.parent_literal);
    }
}

void GoalDirectedBranching::notify_backtrack(std::size_t level) {
    if (level >= level_starts_.size()) return;
    for (const Code code : std::span(trail_).subspan(level_starts_[level])) {
        get_info(code).value = get_info(code ^ 1).value = Value::Unassigned;
    }
    trail_.resize(level_starts_[level]);
    level_starts_.resize(level);
    needs_restart_ = true;
}

void GoalDirectedBranching::restart_traversal() {
    ++traversal_stamp_;
    needs_restart_ = is_suspended_ = false;
    stack_.clear();
    deferred_.clear();
    const Code goal = get_code(formula_.get_goal_variable(horizon_));
    visit_literal(goal, goal);
}

void GoalDirectedBranching::visit_literal(Code code, Code parent_literal) {
    LiteralInfo& info = get_info(code);
    if (info.traversal_stamp == traversal_stamp_) return;
    info.traversal_stamp = traversal_stamp_;
    info.parent_literal = parent_literal;
    stack_.push_back(code);
}

void GoalDirectedBranching::notify_learned_literal(Lit lit) {
    if (lit.is_valid()) {
        get_info(2 * lit.get_variable()).activity += activity_increment_;
        return;
    }
    activity_increment_ *= activity_growth;
    if (activity_increment_ < 1e30F) return;
    for (LiteralInfo& info : literal_infos_) info.activity /= activity_increment_;
    activity_increment_ = 1;
}

Lit GoalDirectedBranching::select_decision() {
    work_ += work_per_decision;
    if (plan_) return {};
    if (needs_restart_) restart_traversal();
    if (is_suspended_) return {};
    while (!stack_.empty() || !deferred_.empty()) {
        const bool was_deferred = stack_.empty();
        if (was_deferred) std::ranges::pop_heap(deferred_, std::greater());
        std::vector<Code>& source = was_deferred ? deferred_ : stack_;
        const Code code = source.back();
        source.pop_back();
        const Code candidate = examine_literal(code, was_deferred);
        if (candidate == no_code) continue;
        stack_.push_back(code);
        const Code decision = select_decision_by_activity(candidate);
        assert(get_info(decision).value == Value::Unassigned);
        return Lit(decision % 2 == 0 ? decision / 2 : -(decision / 2));
    }
    extract_plan();
    return {};
}

std::span<const GoalDirectedBranching::SupportClause> GoalDirectedBranching::get_support_clauses(
    Code code, Code block_offset) const {
    if (code - 2 < static_cast<Code>(2 * formula_.get_task().facts.size())) return {};  // the initial state
    return support_clauses_[Id<SupportClause>(static_cast<std::size_t>(code - block_offset))];
}

/// Visits the supports of `code`, or returns a decision that would support it. Unless `was_deferred` is set,
/// a true literal without support is deferred.
GoalDirectedBranching::Code GoalDirectedBranching::examine_literal(Code code, bool was_deferred) {
    work_ += work_per_visit;
    const Value value = get_info(code).value;
    if (value == Value::False) return no_code;
    const Code block_offset = get_block_offset(code);
    for (const SupportClause& support_clause : get_support_clauses(code, block_offset)) {
        const Value default_value = support_clause.default_literal == no_code
                                        ? Value::False
                                        : get_info(block_offset + support_clause.default_literal).value;
        // A true alternative would have made the literal true.
        const bool checks_alternatives =
            default_value == Value::False || (default_value == Value::Unassigned && value == Value::True);
        if (const Code support =
                checks_alternatives ? find_true_alternative(support_clause, block_offset) : no_code;
            support != no_code) {
            visit_literal(support, code);
        } else if (checks_alternatives && value == Value::True && !was_deferred) {
            // Literals of earlier time points are supported first.
            deferred_.push_back(code);
            std::ranges::push_heap(deferred_, std::greater());
            break;
        } else if (default_value != Value::False) {
            visit_literal(block_offset + support_clause.default_literal, code);
        } else if (const Code choice = select_unassigned_alternative(support_clause, block_offset);
                   choice != no_code) {
            return choice;
        }
    }
    return no_code;
}

/// Follows the supports that `candidate` would need in turn, and returns the most active of up to
/// `max_candidate_count` decisions.
GoalDirectedBranching::Code GoalDirectedBranching::select_decision_by_activity(Code candidate) {
    ++candidate_stamp_;
    Code best = candidate;
    candidate_stack_.assign(1, candidate);
    for (int candidate_count = 1; candidate_count < max_candidate_count && !candidate_stack_.empty();) {
        const Code code = candidate_stack_.back();
        candidate_stack_.pop_back();
        if (std::exchange(get_info(code).candidate_stamp, candidate_stamp_) == candidate_stamp_) continue;
        work_ += work_per_visit;
        const Code block_offset = get_block_offset(code);
        for (const SupportClause& support_clause : get_support_clauses(code, block_offset)) {
            const Value default_value = support_clause.default_literal == no_code
                                            ? Value::False
                                            : get_info(block_offset + support_clause.default_literal).value;
            if (default_value == Value::Unassigned)
                candidate_stack_.push_back(block_offset + support_clause.default_literal);
            if (default_value != Value::False ||
                find_true_alternative(support_clause, block_offset) != no_code)
                continue;
            const Code choice = select_unassigned_alternative(support_clause, block_offset);
            if (choice == no_code) continue;
            candidate_stack_.push_back(choice);
            ++candidate_count;
            if (get_activity(choice) > get_activity(best)) best = choice;
        }
    }
    return best;
}

GoalDirectedBranching::Code GoalDirectedBranching::find_true_alternative(const SupportClause& support_clause,
                                                                         Code block_offset) {
    work_ += support_clause.end_index - support_clause.begin_index;
    for (std::uint32_t i = support_clause.begin_index; i < support_clause.end_index; ++i) {
        if (get_info(block_offset + alternatives_[i]).value == Value::True)
            return block_offset + alternatives_[i];
    }
    return no_code;
}

/// The unassigned alternative with the lowest activity; ties are broken at random.
GoalDirectedBranching::Code GoalDirectedBranching::select_unassigned_alternative(
    const SupportClause& support_clause, Code block_offset) {
    const std::uint32_t count = support_clause.end_index - support_clause.begin_index;
    Code best = no_code;
    for (std::uint32_t i = 0, start = count > 1 ? random_.draw_word() % count : 0; i < count; ++i) {
        const Code code = block_offset + alternatives_[support_clause.begin_index + (start + i) % count];
        if (get_info(code).value == Value::Unassigned &&
            (best == no_code || get_activity(code) < get_activity(best)))
            best = code;
    }
    work_ += 2 * Work{count};
    return best;
}

/// The traversal misses some conditional effects and cycles of axioms. If the plan is therefore invalid, the
/// solver takes its own decisions.
void GoalDirectedBranching::extract_plan() {
    GroundPlan plan = formula_.read_plan(horizon_, [&](Lit lit) {
        return get_info(get_code(lit)).traversal_stamp == traversal_stamp_ &&
               get_info(get_code(lit)).value == Value::True;
    });
    const Task& task = formula_.get_task();
    work_ += 2 * static_cast<Work>(task.operators.size()) * horizon_;
    is_suspended_ = !simulator_.achieves(task.initial, plan.ops, task.goal);
    if (!is_suspended_) plan_ = std::move(plan);
}

}  // namespace plansat
