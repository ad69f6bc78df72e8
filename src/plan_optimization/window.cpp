#include "plan_optimization/window.hpp"

#include <cassert>

namespace plansat {
namespace {

/// At most this many operators are scanned for each operator of a window.
constexpr std::size_t scan_factor = 16;

}  // namespace

template <class Visit>
void WindowExtractor::for_each_read(OpId op, const Visit& visit) const {
    for (const Literal literal : task_.preconditions[op]) visit(literal.get_fact());
    for (const EffectId effect : task_.get_conditional_effects(op)) {
        for (const Literal literal : task_.effect_conditions[effect]) visit(literal.get_fact());
    }
}

template <class Visit>
void WindowExtractor::for_each_write(OpId op, const Visit& visit) const {
    for (const Literal literal : task_.effects[op]) visit(literal.get_fact());
    for (const EffectId effect : task_.get_conditional_effects(op))
        visit(task_.conditional_effects[effect].result.get_fact());
}

WindowExtractor::WindowExtractor(const Task& task)
    : task_(task),
      simulator_(task),
      subset_(task),
      axiom_inputs_(task.facts.size()),
      written_counts_(task.operators.size()) {
    writers_ = JaggedArray<FactId, OpId>::group_by(task.facts.size(), [&](const auto& emit) {
        for (const OpId op : task.operators.get_ids())
            for_each_write(op, [&](FactId fact) { emit(fact, op); });
    });
    for (const Literal literal : task.axiom_bodies.get_values()) {
        if (!task.is_derived(literal.get_fact())) axiom_inputs_.set(make_positive(literal.get_fact()));
    }
    work_ = 5 * static_cast<Work>(writers_.get_values().size());
}

Window WindowExtractor::extract_window(std::span<const OpId> ops, std::size_t length) {
    assert(!ops.empty() && length > 0);
    // One more fact stands for all derived ones.
    const FactId derived(task_.facts.size());
    State read(task_.facts.size() + 1);
    State written = read;
    Window window;
    std::vector<FactId> reads;
    std::vector<FactId> writes;
    std::size_t i = 0;
    for (; i < std::min(ops.size(), scan_factor * length) && window.inside.size() < length; ++i) {
        reads.clear();
        writes.clear();
        for_each_read(ops[i], [&](FactId fact) { reads.push_back(task_.is_derived(fact) ? derived : fact); });
        for_each_write(ops[i], [&](FactId fact) {
            writes.push_back(fact);
            if (axiom_inputs_.holds(fact)) writes.push_back(derived);
        });
        work_ += 8 * static_cast<Work>(reads.size() + writes.size());
        const bool is_dependent =
            i == 0 || std::ranges::any_of(reads, [&](FactId fact) { return written.holds(fact); }) ||
            std::ranges::any_of(writes, [&](FactId fact) { return read.holds(fact) || written.holds(fact); });
        (is_dependent ? window.inside : window.prefix).push_back(ops[i]);
        if (!is_dependent) continue;
        for (const FactId fact : reads) read.set(make_positive(fact));
        for (const FactId fact : writes) written.set(make_positive(fact));
    }
    window.suffix.assign(ops.begin() + static_cast<std::ptrdiff_t>(i), ops.end());
    return window;
}

Subtask WindowExtractor::build_subtask(State start, const Window& window, std::size_t extra_count) {
    simulator_.replay(start, window.prefix);
    State end = start;
    simulator_.replay(end, window.inside);
    fill_subset(window.inside, extra_count);
    work_ += 5'000 + 200 * static_cast<Work>(subset_.size());
    return subset_.build_subtask(start, regress_goal(window.suffix, end)).value();
}

void WindowExtractor::fill_subset(std::span<const OpId> inside, std::size_t extra_count) {
    subset_.clear();
    State written(task_.facts.size());
    for (const OpId op : inside) {
        subset_.add(op);
        for_each_write(op, [&](FactId fact) { written.set(make_positive(fact)); });
    }
    std::vector<FactId> facts;
    written.for_each_true([&](FactId fact) {
        facts.push_back(fact);
        for (const OpId op : writers_[fact]) {
            if (++written_counts_[op] >= task_.effects[op].size()) subset_.add(op);
        }
        work_ += 4 * static_cast<Work>(writers_[fact].size());
    });
    // Facts with few writers are specific to the window, so their writers are the likeliest alternatives.
    std::ranges::stable_sort(facts, {}, [&](FactId fact) { return writers_[fact].size(); });
    const std::size_t max_size = subset_.size() + extra_count;
    for (const FactId fact : facts) {
        const bool fits = subset_.size() + writers_[fact].size() <= max_size;
        for (const OpId op : writers_[fact]) {
            written_counts_[op] = 0;
            if (fits) subset_.add(op);
        }
    }
}

/// The values in `state` of the facts that `suffix` or the goal reads before they are overwritten.
std::vector<Literal> WindowExtractor::regress_goal(std::span<const OpId> suffix, const State& state) {
    State needed(task_.facts.size());
    const auto mark_needed = [&](FactId fact) { needed.set(make_positive(fact)); };
    for (const Literal goal : task_.goal) mark_needed(goal.get_fact());
    for (std::size_t i = suffix.size(); i-- > 0;) {
        for (const Literal effect : task_.effects[suffix[i]]) needed.set(make_negative(effect.get_fact()));
        for_each_read(suffix[i], mark_needed);
        work_ += 20 + 5 * static_cast<Work>(task_.get_conditional_effects(suffix[i]).size());
    }
    axiom_inputs_.for_each_true(mark_needed);
    std::vector<Literal> literals;
    needed.for_each_true([&](FactId fact) {
        if (!task_.is_derived(fact)) literals.emplace_back(fact, state.holds(fact));
    });
    work_ += 10 * static_cast<Work>(literals.size());
    return literals;
}

}  // namespace plansat
