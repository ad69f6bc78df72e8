#include "task/operator_subset.hpp"

#include <cassert>

#include "task/indexes.hpp"
#include "util/context.hpp"

namespace plansat {

OperatorSubset::OperatorSubset(const Task& task)
    : task_(task),
      axioms_by_head_(index_axioms_by_head(task)),
      last_index_(task.operators.size()),
      local_ids_(task.facts.size()) {}

void OperatorSubset::clear() {
    for (const OpId op : operators_) last_index_[op] = 0;
    operators_.clear();
    size_ = 0;
}

void OperatorSubset::add(OpId op) { add_after(0, op); }

std::size_t OperatorSubset::add_after(std::size_t index, OpId op) {
    assert(index <= operators_.size());
    if (last_index_[op] == 0) ++size_;
    if (last_index_[op] <= index) {
        operators_.push_back(op);
        last_index_[op] = static_cast<std::uint32_t>(operators_.size());
    }
    return last_index_[op];
}

void OperatorSubset::include_fact(FactId fact) {
    if (local_ids_[fact].is_valid()) return;
    local_ids_[fact] = FactId(included_facts_.size());
    included_facts_.push_back(fact);
}

void OperatorSubset::include_derived_facts(std::span<const Literal> literals) {
    for (const Literal literal : literals) {
        if (task_.is_derived(literal.get_fact())) include_fact(literal.get_fact());
    }
}

std::vector<AxiomId> OperatorSubset::select_facts(std::span<const Literal> goal) {
    for (const FactId fact : included_facts_) local_ids_[fact] = {};
    included_facts_.clear();
    include_derived_facts(goal);
    for (const OpId op : operators_) {
        check_limits();
        include_derived_facts(task_.preconditions[op]);
        for (const Literal effect : task_.effects[op]) include_fact(effect.get_fact());
        for (const EffectId effect : task_.get_conditional_effects(op)) {
            include_derived_facts(task_.effect_conditions[effect]);
            include_fact(task_.conditional_effects[effect].result.get_fact());
        }
    }
    std::vector<AxiomId> axioms;
    for (std::size_t i = 0; i < included_facts_.size(); ++i) {
        for (const AxiomId axiom : axioms_by_head_[included_facts_[i]]) {
            include_derived_facts(task_.axiom_bodies[axiom]);
            axioms.push_back(axiom);
        }
    }
    std::ranges::sort(axioms);
    // Renumbering preserves the order of the facts, so every list of literals stays sorted.
    std::ranges::sort(included_facts_);
    for (std::size_t i = 0; i < included_facts_.size(); ++i) local_ids_[included_facts_[i]] = FactId(i);
    return axioms;
}

bool OperatorSubset::translate(std::span<const Literal> literals, const State& start,
                               std::vector<Literal>& result) const {
    result.clear();
    for (const Literal literal : literals) {
        if (local_ids_[literal.get_fact()].is_valid()) {
            result.push_back(translate(literal));
        } else if (!start.holds(literal)) {
            return false;
        }
    }
    return true;
}

std::optional<Subtask> OperatorSubset::build_subtask(const State& start, std::span<const Literal> goal) {
    const std::vector<AxiomId> axioms = select_facts(goal);
    Subtask result;
    Task& subtask = result.task;
    if (!translate(goal, start, subtask.goal)) return std::nullopt;
    subtask.names = task_.names;
    subtask.cost_decimals = task_.cost_decimals;
    subtask.initial = State(included_facts_.size());
    for (const FactId fact : included_facts_)
        subtask.initial.set({subtask.facts.add(task_.facts[fact]), start.holds(fact)});

    std::vector<Literal> condition;
    std::vector<Literal> effects;
    for (const AxiomId axiom : axioms) {
        if (!translate(task_.axiom_bodies[axiom], start, condition)) continue;
        subtask.add_axiom({local_ids_[task_.axioms[axiom].head], task_.axioms[axiom].stratum}, condition);
    }
    for (const OpId op : operators_) {
        if (!translate(task_.preconditions[op], start, condition)) continue;
        translate(task_.effects[op], start, effects);
        subtask.add_operator(task_.operators[op], condition, effects);
        result.original_operators.add(op);
        for (const EffectId effect : task_.get_conditional_effects(op)) {
            if (!translate(task_.effect_conditions[effect], start, condition)) continue;
            subtask.add_conditional_effect(condition, translate(task_.conditional_effects[effect].result));
        }
    }
    return result;
}

}  // namespace plansat
