#include "task/simulator.hpp"

#include <cassert>

#include "util/context.hpp"

namespace plansat {

Simulator::Simulator(const Task& task) : task_(task), unsatisfied_counts_(task.axioms.size()) {
    for (const FactId fact : task.facts.get_ids()) {
        if (task.is_derived(fact)) derived_.push_back(fact);
    }
    if (task.axioms.empty()) return;

    IdVector<FactId, std::int64_t> fact_strata(task.facts.size(), -1);
    std::size_t first = 0;
    for (const AxiomId axiom : task.axioms.get_ids()) {
        fact_strata[task.axioms[axiom].head] = task.axioms[axiom].stratum;
        if (task.axioms[axiom].stratum != task.axioms[AxiomId(first)].stratum) {
            strata_.emplace_back(first, axiom.index());
            first = axiom.index();
        }
    }
    strata_.emplace_back(first, task.axioms.size());
    recursive_consumers_ = JaggedArray<FactId, AxiomId>::group_by(task.facts.size(), [&](const auto& emit) {
        for (const AxiomId axiom : task.axioms.get_ids()) {
            for (const Literal literal : task.axiom_bodies[axiom]) {
                if (fact_strata[literal.get_fact()] == task.axioms[axiom].stratum)
                    emit(literal.get_fact(), axiom);
            }
        }
    });
}

void Simulator::apply(State& state, OpId op) {
    fired_.clear();
    for (const EffectId effect : task_.get_conditional_effects(op)) {
        if (state.holds(task_.effect_conditions[effect])) {
            fired_.push_back(task_.conditional_effects[effect].result);
        }
    }
    for (const Literal literal : fired_) {
        if (!literal.is_positive()) state.set(literal);
    }
    for (const Literal literal : task_.effects[op]) state.set(literal);
    for (const Literal literal : fired_) {
        if (literal.is_positive()) state.set(literal);
    }
    if (!derived_.empty()) derive(state);
}

void Simulator::derive(State& state) {
    for (const FactId fact : derived_) state.set(make_negative(fact));
    for (const IdRange<AxiomId> axioms : strata_) derive_stratum(state, axioms);
}

void Simulator::derive_stratum(State& state, IdRange<AxiomId> axioms) {
    check_limits(5 * static_cast<Work>(axioms.size()));
    queue_.clear();
    for (const AxiomId axiom : axioms) {
        std::uint32_t unsatisfied_count = 0;
        for (const Literal literal : task_.axiom_bodies[axiom]) {
            if (state.holds(literal)) continue;
            // Only a recursive fact can still become true, so any other keeps the count from reaching 0.
            if (recursive_consumers_[literal.get_fact()].empty()) {
                unsatisfied_count = UINT32_MAX;
                break;
            }
            ++unsatisfied_count;
        }
        unsatisfied_counts_[axiom] = unsatisfied_count;
        if (unsatisfied_count == 0) queue_.push_back(task_.axioms[axiom].head);
    }
    while (!queue_.empty()) {
        const FactId fact = queue_.back();
        queue_.pop_back();
        if (state.holds(fact)) continue;
        state.set(make_positive(fact));
        for (const AxiomId axiom : recursive_consumers_[fact]) {
            assert(unsatisfied_counts_[axiom] > 0);
            if (--unsatisfied_counts_[axiom] == 0) queue_.push_back(task_.axioms[axiom].head);
        }
    }
}

std::size_t Simulator::replay(State& state, std::span<const OpId> ops) {
    std::size_t applied_count = 0;
    for (; applied_count < ops.size() && is_applicable(state, ops[applied_count]); ++applied_count) {
        check_limits(20);
        apply(state, ops[applied_count]);
    }
    return applied_count;
}

bool Simulator::achieves(State state, std::span<const OpId> ops, std::span<const Literal> goal) {
    return replay(state, ops) == ops.size() && state.holds(goal);
}

}  // namespace plansat
