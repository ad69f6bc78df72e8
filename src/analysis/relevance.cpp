// Backward relevance analysis on literals (after Nebel, Dimopoulos and Koehler 1997). A literal is relevant
// if it is a goal or helps to make a relevant literal true. Removing the operators that achieve no relevant
// literal from a plan falsifies no relevant literal, so the result is a plan.
#include "analysis/relevance.hpp"

#include "task/indexes.hpp"
#include "task/selection.hpp"
#include "util/context.hpp"

namespace plansat {
namespace {

class RelevanceAnalysis {
public:
    explicit RelevanceAnalysis(const Task& task)
        : task_(task), selection_(task), is_relevant_(task.get_literal_count()) {
        achievers_ = JaggedArray<Literal, OpId>::group_by(task.get_literal_count(), [&](const auto& emit) {
            for (const OpId op : task.operators.get_ids()) {
                for (const Literal literal : task.effects[op]) emit(literal, op);
            }
        });
        effects_by_fact_ = JaggedArray<FactId, EffectId>::group_by(task.facts.size(), [&](const auto& emit) {
            for (const EffectId effect : task.conditional_effects.get_ids()) {
                emit(task.conditional_effects[effect].result.get_fact(), effect);
            }
        });
        axioms_by_head_ = index_axioms_by_head(task);
    }

    Selection compute_selection(Keep keep) {
        mark_relevant(task_.goal, true);
        while (!queue_.empty()) {
            const Literal literal = queue_.back();
            queue_.pop_back();
            check_limits();
            regress_literal(literal);
        }
        if (keep == Keep::Interference) {
            keep_interference_facts();
            keep_axiom_bodies();
        }
        for (const EffectId effect : task_.conditional_effects.get_ids()) {
            selection_.conditional_effects[effect] =
                selection_.facts[task_.conditional_effects[effect].result.get_fact()];
        }
        for (const AxiomId axiom : task_.axioms.get_ids()) {
            selection_.axioms[axiom] = selection_.facts[task_.axioms[axiom].head];
        }
        return std::move(selection_);
    }

private:
    /// Marks `literals` as relevant, or their negations if `value` is false.
    void mark_relevant(std::span<const Literal> literals, bool value) {
        for (const Literal original : literals) {
            const Literal literal = value ? original : ~original;
            if (is_relevant_[literal]) continue;
            is_relevant_[literal] = 1;
            selection_.facts[literal.get_fact()] = 1;
            queue_.push_back(literal);
        }
    }

    void regress_literal(Literal literal) {
        for (const OpId op : achievers_[literal]) select_operator(op);
        for (const EffectId effect : effects_by_fact_[literal.get_fact()]) {
            const auto [op, result] = task_.conditional_effects[effect];
            if (result == literal) select_operator(op);
            if (selection_.operators[op]) mark_relevant(task_.effect_conditions[effect], result == literal);
        }
        for (const AxiomId axiom : axioms_by_head_[literal.get_fact()]) {
            mark_relevant(task_.axiom_bodies[axiom], literal.is_positive());
        }
    }

    void select_operator(OpId op) {
        if (selection_.operators[op]) return;
        selection_.operators[op] = 1;
        check_limits();
        mark_relevant(task_.preconditions[op], true);
        // If an effect deletes a relevant literal, the negation of its condition is relevant.
        for (const EffectId effect : task_.get_conditional_effects(op)) {
            const Literal result = task_.conditional_effects[effect].result;
            if (is_relevant_[~result]) mark_relevant(task_.effect_conditions[effect], false);
        }
    }

    /// Operators also interfere by opposite effects, and by changing what the other's effects read.
    void keep_interference_facts() {
        const auto has_selected_achiever = [&](Literal literal) {
            return std::ranges::any_of(achievers_[literal],
                                       [&](OpId op) { return selection_.operators[op] != 0; });
        };
        for (const FactId fact : task_.facts.get_ids()) {
            if (!selection_.facts[fact])
                selection_.facts[fact] =
                    has_selected_achiever(make_positive(fact)) && has_selected_achiever(make_negative(fact));
        }
        for (const EffectId effect : task_.conditional_effects.get_ids()) {
            const auto [op, result] = task_.conditional_effects[effect];
            if (!selection_.operators[op]) continue;
            selection_.facts[result.get_fact()] = 1;
            for (const Literal literal : task_.effect_conditions[effect])
                selection_.facts[literal.get_fact()] = 1;
        }
    }

    void keep_axiom_bodies() {
        std::vector<FactId> stack;
        for (const FactId fact : task_.facts.get_ids()) {
            if (selection_.facts[fact] && task_.is_derived(fact)) stack.push_back(fact);
        }
        while (!stack.empty()) {
            const FactId head = stack.back();
            stack.pop_back();
            for (const AxiomId axiom : axioms_by_head_[head]) {
                for (const Literal literal : task_.axiom_bodies[axiom]) {
                    if (std::exchange(selection_.facts[literal.get_fact()], 1) == 0)
                        stack.push_back(literal.get_fact());
                }
            }
        }
    }

    const Task& task_;
    Selection selection_;
    Flags<Literal> is_relevant_;
    std::vector<Literal> queue_;
    JaggedArray<Literal, OpId> achievers_;
    JaggedArray<FactId, EffectId> effects_by_fact_;
    JaggedArray<FactId, AxiomId> axioms_by_head_;
};

}  // namespace

Task prune_irrelevant(const Task& task, Keep keep) {
    const Selection selection = RelevanceAnalysis(task).compute_selection(keep);
    return restrict_to(task, selection);
}

}  // namespace plansat
