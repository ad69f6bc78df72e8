#include "task/selection.hpp"

#include <algorithm>
#include <cassert>

#include "task/mutex_lookup.hpp"
#include "task/operator_builder.hpp"
#include "util/context.hpp"

namespace plansat {
namespace {

/// Keeps the groups that still have two members.
template <class I>
JaggedArray<GroupId, I> renumber_groups(const JaggedArray<GroupId, I>& groups,
                                        const IdVector<I, I>& new_ids) {
    JaggedArray<GroupId, I> result;
    std::vector<I> members;
    for (const GroupId group : groups.get_ids()) {
        check_limits();
        members.clear();
        for (const I member : groups[group]) {
            if (new_ids[member].is_valid()) members.push_back(new_ids[member]);
        }
        if (members.size() > 1) result.add(members);
    }
    return result;
}

class Restriction {
public:
    Restriction(const Task& task, const Selection& selection)
        : task_(task), selection_(selection), new_facts_(task.facts.size()) {}

    Task build() {
        result_.name = task_.name;
        result_.names = task_.names;
        result_.cost_decimals = task_.cost_decimals;
        copy_facts();
        renumber(task_.goal, result_.goal);
        copy_operators();
        for (const AxiomId axiom : task_.axioms.get_ids()) {
            const FactId head = new_facts_[task_.axioms[axiom].head];
            if (!selection_.axioms[axiom] || !head.is_valid()) continue;
            result_.add_axiom({head, task_.axioms[axiom].stratum},
                              renumber(task_.axiom_bodies[axiom], condition_));
        }
        result_.mutex_groups = renumber_groups(task_.mutex_groups, new_facts_);
        remove_subsumed_mutex_groups(result_);
        return std::move(result_);
    }

private:
    std::span<const Literal> renumber(std::span<const Literal> literals, std::vector<Literal>& out) const {
        out.clear();
        for (const Literal literal : literals) {
            const FactId fact = new_facts_[literal.get_fact()];
            if (fact.is_valid()) out.emplace_back(fact, literal.is_positive());
        }
        return out;
    }

    void copy_facts() {
        for (const FactId fact : task_.facts.get_ids()) {
            if (selection_.facts[fact]) new_facts_[fact] = result_.facts.add(task_.facts[fact]);
        }
        result_.initial = State(result_.facts.size());
        task_.initial.for_each_true([&](FactId fact) {
            if (new_facts_[fact].is_valid()) result_.initial.set(make_positive(new_facts_[fact]));
        });
    }

    void copy_operators() {
        const std::size_t count = task_.operators.size();
        result_.operators.reserve(count);
        result_.conditional_effects_end.reserve(count);
        result_.preconditions.reserve(count, task_.preconditions.get_values().size());
        result_.effects.reserve(count, task_.effects.get_values().size());
        IdVector<OpId, OpId> new_ops(task_.operator_groups.empty() ? 0 : count);
        for (const OpId op : task_.operators.get_ids()) {
            check_limits();
            if (!selection_.operators[op] || !copy_operator(op)) continue;
            if (!new_ops.empty()) new_ops[op] = OpId(result_.operators.size() - 1);
        }
        result_.operator_groups = renumber_groups(task_.operator_groups, new_ops);
    }

    bool copy_operator(OpId op) {
        renumber(task_.preconditions[op], precondition_);
        renumber(task_.effects[op], effects_);
        if (task_.get_conditional_effects(op).empty()) {
            if (!effects_.empty()) result_.add_operator(task_.operators[op], precondition_, effects_);
            return !effects_.empty();
        }
        builder_.clear();
        for (const Literal literal : effects_) builder_.add_effect(literal);
        for (const EffectId effect : task_.get_conditional_effects(op)) {
            const Literal old_result = task_.conditional_effects[effect].result;
            if (!selection_.conditional_effects[effect] || !new_facts_[old_result.get_fact()].is_valid())
                continue;
            builder_.add_effect(renumber(task_.effect_conditions[effect], condition_),
                                Literal(new_facts_[old_result.get_fact()], old_result.is_positive()));
        }
        return builder_.build(result_, task_.operators[op], precondition_);
    }

    const Task& task_;
    const Selection& selection_;
    IdVector<FactId, FactId> new_facts_;
    Task result_;
    OperatorBuilder builder_;
    std::vector<Literal> precondition_;
    std::vector<Literal> effects_;
    std::vector<Literal> condition_;
};

}  // namespace

Selection::Selection(const Task& task)
    : facts(task.facts.size()),
      operators(task.operators.size()),
      conditional_effects(task.conditional_effects.size()),
      axioms(task.axioms.size()) {}

bool Selection::is_everything() const {
    const auto is_all_set = [](const auto& flags) { return !std::ranges::contains(flags, 0); };
    return is_all_set(facts) && is_all_set(operators) && is_all_set(conditional_effects) &&
           is_all_set(axioms);
}

Task restrict_to(const Task& task, const Selection& selection) {
    assert(selection.facts.size() == task.facts.size() &&
           selection.operators.size() == task.operators.size());
    return selection.is_everything() ? task : Restriction(task, selection).build();
}

}  // namespace plansat
