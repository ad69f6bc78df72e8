#include "analysis/relaxed_plan_executor.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "util/context.hpp"

namespace plansat {

RelaxedPlanExecutor::RelaxedPlanExecutor(const Task& task, ExecutionPolicy policy)
    : task_(task), policy_(policy), simulator_(task), required_counts_(task.get_literal_count()) {
    if (!policy.requires_goal) return;
    for (const Literal literal : task.goal) ++required_counts_[literal];
}

void RelaxedPlanExecutor::start(const State& state, std::span<const OpId> operators) {
    for (OpId& entry : pending_) {
        if (entry.is_valid()) remove_pending(entry);
    }
    state_ = state;
    pending_.assign_range(operators);
    first_pending_ = 0;
    executed_.clear();
    counts_ = {};
    for (const OpId op : pending_) {
        for (const Literal literal : task_.preconditions[op]) ++required_counts_[literal];
    }
}

bool RelaxedPlanExecutor::execute_applicable() {
    const Work scanned_before = counts_.scanned;
    OpId* first_postponed = nullptr;
    bool has_removed = false;
    for (OpId& entry : std::span(pending_).subspan(first_pending_)) {
        ++counts_.scanned;
        if (!entry.is_valid() || !is_applicable(entry)) continue;
        ++counts_.applicable;
        if (policy_.skips_useless_operators && is_useless(entry)) {
            remove_pending(entry);
        } else if (count_threats(entry) == 0) {
            execute(remove_pending(entry));
        } else {
            if (first_postponed == nullptr) first_postponed = &entry;
            continue;
        }
        has_removed = true;
        if (policy_.rescans_after_each_operator) break;
    }
    check_limits(10 * (counts_.scanned - scanned_before));
    if (!has_removed) {
        if (first_postponed == nullptr) return false;
        execute(remove_pending(*first_postponed));
    }
    compact_pending();
    return true;
}

void RelaxedPlanExecutor::execute_replacement(OpId original, OpId replacement) {
    const auto entry = std::ranges::find(pending_, original);
    assert(entry != pending_.end());
    remove_pending(*entry);
    compact_pending();
    execute(replacement);
}

int RelaxedPlanExecutor::count_threats(OpId op) const {
    int threat_count = 0;
    for (const Literal effect : task_.effects[op]) {
        const std::uint32_t required_count = required_counts_[~effect];
        if (required_count == 0 || !(policy_.counts_threats_to_false_literals || state_.holds(~effect)))
            continue;
        if (required_count > 1 || !std::ranges::binary_search(task_.preconditions[op], ~effect))
            ++threat_count;
    }
    return threat_count;
}

/// With axioms or conditional effects, any effect may be needed indirectly.
bool RelaxedPlanExecutor::is_useless(OpId op) const {
    return task_.axioms.empty() && task_.conditional_effects.empty() &&
           std::ranges::none_of(task_.effects[op], [&](Literal effect) { return is_unsatisfied(effect); });
}

OpId RelaxedPlanExecutor::remove_pending(OpId& entry) {
    for (const Literal literal : task_.preconditions[entry]) {
        assert(required_counts_[literal] > 0);
        --required_counts_[literal];
    }
    return std::exchange(entry, OpId());
}

/// Costs no more than the preceding scan: erasing after each operator would be quadratic.
void RelaxedPlanExecutor::compact_pending() {
    if (policy_.rescans_after_each_operator) {
        while (first_pending_ < pending_.size() && !pending_[first_pending_].is_valid()) ++first_pending_;
    } else {
        std::erase(pending_, OpId());
    }
}

void RelaxedPlanExecutor::execute(OpId op) {
    assert(is_applicable(op));
    check_limits(50 + 5 * static_cast<Work>(task_.axioms.size()));
    simulator_.apply(state_, op);
    executed_.push_back(op);
}

}  // namespace plansat
