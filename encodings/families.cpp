#include "encodings/families.hpp"

#include "util/bitset.hpp"

namespace plansat {

void add_preconditions(const Task& task, const Step& step, ClauseSink& sink) {
    for (const OpId op : task.operators.get_ids()) {
        for (const Literal precondition : task.preconditions[op]) {
            sink.add(Family::Precondition, ~step.actions[op], step.current[precondition]);
        }
    }
}

void add_trigger(Lit fires, Lit action, std::span<const Lit> condition, ClauseSink& sink) {
    std::vector<Lit> negated_condition;
    sink.add(Family::Precondition, ~fires, action);
    for (const Lit conjunct : condition) {
        sink.add(Family::Precondition, ~fires, conjunct);
        negated_condition.push_back(~conjunct);
    }
    sink.add(Family::Trigger, ~action, fires, negated_condition);
}

void add_postconditions(const Task& task, const MutexGroupIndex& group_index, const Step& step,
                        ClauseSink& sink, DeleteClauses deletes) {
    std::vector<std::pair<Literal, Lit>>
        conditional_effects;  // sorted, to find the adds that override a delete
    std::vector<Lit> lits;
    const auto add_effect = [&](OpId op, Lit cause, Literal effect) {
        if ((deletes == DeleteClauses::Omitted && !effect.is_positive()) ||
            group_index.is_implied_delete(op, effect))
            return;
        lits.clear();
        if (!effect.is_positive()) {
            auto add = std::ranges::lower_bound(conditional_effects, std::pair(~effect, Lit()));
            for (; add != conditional_effects.end() && add->first == ~effect; ++add)
                lits.push_back(add->second);
        }
        sink.add(Family::Postcondition, ~cause, lits, step.next[effect]);
    };
    for (const OpId op : task.operators.get_ids()) {
        conditional_effects.clear();
        for (const EffectId effect : task.get_conditional_effects(op)) {
            lits.clear();
            for (const Literal conjunct : task.effect_conditions[effect])
                lits.push_back(step.current[conjunct]);
            add_trigger(step.actions[effect], step.actions[op], lits, sink);
            conditional_effects.emplace_back(task.conditional_effects[effect].result, step.actions[effect]);
        }
        std::ranges::sort(conditional_effects);
        for (const Literal effect : task.effects[op]) add_effect(op, step.actions[op], effect);
        for (const auto& [effect, fires] : conditional_effects) add_effect(op, fires, effect);
    }
}

void add_frame_axiom(Literal literal, std::span<const CauseId> causes, const Step& step, ClauseSink& sink) {
    sink.add(Family::Frame, ~step.next[literal], step.current[literal], step.actions.any_of(causes));
}

Bitset find_negatively_read_facts(const Task& task) {
    Bitset negatively_read(task.facts.size());
    for (const auto literals : {task.preconditions.get_values(), std::span<const Literal>(task.goal)}) {
        for (const Literal literal : literals) {
            if (!literal.is_positive()) negatively_read.set(literal.get_fact().index());
        }
    }
    for (const auto literals : {task.effect_conditions.get_values(), task.axiom_bodies.get_values()}) {
        for (const Literal literal : literals) negatively_read.set(literal.get_fact().index());
    }
    return negatively_read;
}

void add_transition(const Task& task, const MutexGroupIndex& group_index,
                    const JaggedArray<Literal, CauseId>& causes, const Step& step, ClauseSink& sink) {
    add_preconditions(task, step, sink);
    add_postconditions(task, group_index, step, sink);
    for (const Literal literal : task.get_literals()) {
        if (!task.is_derived(literal.get_fact())) add_frame_axiom(literal, causes[literal], step, sink);
    }
}

}  // namespace plansat
