#include "sat/plan_enumerator.hpp"

#include <algorithm>
#include <cassert>
#include <string>
#include <unordered_map>
#include <utility>

#include "util/context.hpp"
#include "util/sorted.hpp"

namespace plansat {

PlanEnumerator::PlanEnumerator(FixedHorizon& formula) : formula_(formula) {
    assert(!formula.get_formula().get_options().break_symmetries);
    const PhaseScope scope(Phase::Encoding);
    const Task& task = formula.get_task();
    std::unordered_map<std::string, std::size_t> indexes_by_name;
    std::vector<std::vector<OpId>> actions;
    for (const OpId op : task.operators.get_ids()) {
        check_limits(300);
        const auto [entry, is_new] = indexes_by_name.try_emplace(task.get_text(op), actions.size());
        if (is_new) actions.emplace_back();
        actions[entry->second].push_back(op);
        action_indexes_.push_back(entry->second);
    }
    action_count_ = actions.size();
    for (int time = 0; time < formula.get_horizon() && !actions.empty(); ++time)
        add_disjunction_tree(time, actions);
}

void PlanEnumerator::add_disjunction_tree(int time, std::span<const std::vector<OpId>> actions) {
    const auto define_disjunction = [&](Clause members) {
        if (members.size() == 1) return members.front();
        const Lit disjunction = formula_.allocate_variable();
        for (const Lit member : members) formula_.get_solver().add(Family::Goal, ~member, disjunction);
        formula_.get_solver().add(Family::Goal, ~disjunction, members);
        return disjunction;
    };
    nodes_.resize(nodes_.size() + 2 * action_count_);
    const std::span tree = std::span(nodes_).last(2 * action_count_);
    std::vector<Lit> operators;
    for (std::size_t action = 0; action < action_count_; ++action) {
        operators.clear();
        for (const OpId op : actions[action]) operators.push_back(formula_.get_operator_variable(time, op));
        tree[action_count_ + action] = define_disjunction(operators);
    }
    for (std::size_t node = action_count_ - 1; node >= 1; --node)
        tree[node] = define_disjunction(tree.subspan(2 * node, 2));
}

SatResult PlanEnumerator::find_next_plan(Work limit) {
    const Work start_work = formula_.get_work();
    SatResult result = has_first_plan_ ? SatResult::Unsat : formula_.solve({}, limit);
    while (result == SatResult::Unsat && !stack_.empty()) {
        const Work remaining_work =
            limit == Solver::no_limit ? limit : limit - (formula_.get_work() - start_work);
        if (remaining_work <= 0) return SatResult::Unknown;
        const Subspace& subspace = stack_.back();
        assumptions_.resize(subspace.depth);
        if (subspace.decision.is_valid()) assumptions_.push_back(subspace.decision);
        const std::vector<Lit> blocking_clause = make_blocking_clause(subspace.known_plan);
        if (!blocking_clause.empty()) result = formula_.solve(assumptions_, remaining_work, blocking_clause);
        if (result == SatResult::Unsat) stack_.pop_back();
    }
    if (result != SatResult::Sat) return result;

    Leaves leaves = read_leaves();
    sort_unique(leaves);
    if (leaves.size() < get_plan().ops.size()) remove_repeated_actions(leaves);
    if (std::exchange(has_first_plan_, true)) {
        split_subspace(std::move(leaves));
    } else {
        stack_.push_back({.known_plan = std::move(leaves)});
    }
    return result;
}

std::size_t PlanEnumerator::get_leaf(const GroundPlan& plan, std::size_t index) const {
    return (2 * static_cast<std::size_t>(plan.steps[index]) + 1) * action_count_ +
           action_indexes_[plan.ops[index]];
}

/// Those of the last model, with one entry for each operator.
PlanEnumerator::Leaves PlanEnumerator::read_leaves() const {
    Leaves leaves(get_plan().ops.size());
    for (std::size_t i = 0; i < leaves.size(); ++i) leaves[i] = get_leaf(get_plan(), i);
    std::ranges::sort(leaves);
    return leaves;
}

/// Another plan lacks one of `leaves`, or has an action in a maximal subtree that contains none of them.
std::vector<Lit> PlanEnumerator::make_blocking_clause(const Leaves& leaves) const {
    const std::size_t tree_size = 2 * action_count_;
    std::vector<Lit> clause;
    std::vector<std::size_t> true_nodes;
    std::size_t first_idle_tree = 0;
    for (const std::size_t leaf : leaves) {
        clause.push_back(~nodes_[leaf]);
        const std::size_t tree = leaf - leaf % tree_size;
        for (std::size_t node = leaf - tree; node > 1; node /= 2) true_nodes.push_back(tree + node);
        first_idle_tree = tree + tree_size;
    }
    sort_unique(true_nodes);
    for (const std::size_t node : true_nodes) {
        const std::size_t sibling = node ^ 1U;
        if (!std::ranges::binary_search(true_nodes, sibling)) clause.push_back(nodes_[sibling]);
    }
    // Idle steps come last, so the first stands for all.
    if (first_idle_tree < nodes_.size()) clause.push_back(nodes_[first_idle_tree + 1]);
    return clause;
}

/// Splits the top of the stack on the earliest action that only one of its two plans has.
void PlanEnumerator::split_subspace(Leaves new_plan) {
    Subspace& subspace = stack_.back();
    const auto [old_leaf, new_leaf] = std::ranges::mismatch(subspace.known_plan, new_plan);
    assert(old_leaf != subspace.known_plan.end() || new_leaf != new_plan.end());
    const bool is_in_new_plan =
        old_leaf == subspace.known_plan.end() || (new_leaf != new_plan.end() && *new_leaf < *old_leaf);
    const Lit decision = is_in_new_plan ? nodes_[*new_leaf] : ~nodes_[*old_leaf];
    subspace.depth = assumptions_.size();
    subspace.decision = ~decision;
    stack_.push_back({assumptions_.size(), decision, std::move(new_plan)});
}

/// Finds a model of the same `leaves` in which no step has two operators of one action, as far as one exists.
void PlanEnumerator::remove_repeated_actions(const Leaves& leaves) {
    std::vector<Lit> assumptions = make_blocking_clause(leaves);
    for (Lit& lit : assumptions) lit = ~lit;
    std::vector<Lit> tested;
    const auto find_untested_repetition = [&] {
        const GroundPlan& plan = get_plan();
        const Leaves all_leaves = read_leaves();
        for (std::size_t i = 0; i < plan.ops.size(); ++i) {
            const Lit variable = formula_.get_operator_variable(plan.steps[i], plan.ops[i]);
            if (std::ranges::equal_range(all_leaves, get_leaf(plan, i)).size() > 1 &&
                !std::ranges::contains(tested, variable))
                return variable;
        }
        return Lit();
    };
    for (Lit variable; (variable = find_untested_repetition()).is_valid();) {
        tested.push_back(variable);
        assumptions.push_back(~variable);
        if (formula_.solve(assumptions) != SatResult::Sat) assumptions.pop_back();
    }
}

}  // namespace plansat
