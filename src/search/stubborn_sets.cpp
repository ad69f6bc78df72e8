#include "search/stubborn_sets.hpp"

#include <cassert>

namespace plansat {
namespace {

/// After this many calls, pruning stays active only if it has removed one operator in
/// `max_operators_per_pruned`.
constexpr std::int64_t trial_call_count = 300;
constexpr std::size_t max_operators_per_pruned = 10;

JaggedArray<Literal, OpId> index_operators_by_literal(const SearchModel& model,
                                                      const JaggedArray<OpId, Literal>& lists) {
    return JaggedArray<Literal, OpId>::group_by(model.task.get_literal_count(), [&](const auto& emit) {
        for (const OpId op : lists.get_ids()) {
            if (model.relaxed.omitted[op] != 0) continue;
            for (const Literal literal : lists[op]) emit(literal, op);
        }
    });
}

}  // namespace

StubbornSets::StubbornSets(const SearchModel& model)
    : task_(model.task),
      is_active_(task_.conditional_effects.empty() && task_.axioms.empty()),
      ops_by_role_{index_operators_by_literal(model, task_.effects),
                   index_operators_by_literal(model, task_.preconditions)} {}

void StubbornSets::enqueue_operators(Role role, Literal literal) {
    const auto index = static_cast<std::size_t>(role);
    if (std::exchange(is_enqueued_[index][literal], 1) == 0) queue_.push_back(ops_by_role_[index][literal]);
}

/// Enqueues the achievers of one unsatisfied literal of `condition`, unless those of one are enqueued
/// already.
void StubbornSets::enqueue_enabling_set(const State& state, std::span<const Literal> condition) {
    std::optional<Literal> chosen;
    for (const Literal literal : condition) {
        if (state.holds(literal)) continue;
        if (is_enqueued_[static_cast<std::size_t>(Role::Achiever)][literal] != 0) return;
        if (!chosen) chosen = literal;
    }
    if (chosen) enqueue_operators(Role::Achiever, *chosen);
}

void StubbornSets::add_operator(const State& state, OpId op) {
    if (!state.holds(task_.preconditions[op])) {
        enqueue_enabling_set(state, task_.preconditions[op]);
        return;
    }
    ++stubborn_applicable_count_;
    for (const Literal effect : task_.effects[op]) {
        enqueue_operators(Role::Achiever, ~effect);
        enqueue_operators(Role::Consumer, ~effect);
    }
}

void StubbornSets::prune_operators(const State& state, std::vector<OpId>& applicable, Work& work) {
    assert(!state.holds(task_.goal));
    if (!is_active_) return;
    for (Flags<Literal>& flags : is_enqueued_) flags.assign(task_.get_literal_count(), 0);
    is_stubborn_.assign(task_.operators.size(), 0);
    queue_.clear();
    stubborn_applicable_count_ = 0;
    enqueue_enabling_set(state, task_.goal);
    for (std::size_t next = 0; next < queue_.size() && stubborn_applicable_count_ < applicable.size();
         ++next) {
        const std::span<const OpId> ops = queue_[next];
        for (const OpId op : ops) {
            if (std::exchange(is_stubborn_[op], 1) == 0) add_operator(state, op);
        }
        work += static_cast<Work>(10 * ops.size());
    }
    applicable_count_ += applicable.size();
    std::erase_if(applicable, [&](OpId op) { return is_stubborn_[op] == 0; });
    unpruned_count_ += applicable.size();
    if (++call_count_ == trial_call_count)
        is_active_ = (applicable_count_ - unpruned_count_) * max_operators_per_pruned >= applicable_count_;
}

}  // namespace plansat
