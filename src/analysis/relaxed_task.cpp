#include "analysis/relaxed_task.hpp"

#include <cassert>

#include "util/context.hpp"

namespace plansat {
namespace {

class RelaxedTaskBuilder {
public:
    explicit RelaxedTaskBuilder(RelaxedTask& result) : result_(result), task_(result.task) {}

    void build() {
        track_negations(task_.goal);
        track_negations(task_.preconditions.get_values());
        track_negations(task_.effect_conditions.get_values());
        track_negations(task_.axiom_bodies.get_values());
        check_allocation((task_.preconditions.get_values().size() + task_.effects.get_values().size()) *
                         sizeof(AtomId));
        result_.conditions.reserve(task_.operators.size(), task_.preconditions.get_values().size());
        result_.results.reserve(task_.operators.size(), task_.effects.get_values().size());

        IdVector<OpId, AtomId> precondition_atoms(task_.operators.size());
        for (const OpId op : task_.operators.get_ids()) precondition_atoms[op] = add_operator(op);
        for (const OpId op : task_.operators.get_ids()) add_conditional_effects(op, precondition_atoms[op]);
        for (const AxiomId axiom : task_.axioms.get_ids()) {
            start_condition(task_.axiom_bodies[axiom]);
            push_result(make_positive(task_.axioms[axiom].head));
            finish_action({});
        }
        for (const auto& [atom, parts] : conjunctions_) {
            result_.owners.add({});
            result_.conditions.add(parts);
            result_.results.push(atom);
            result_.results.finish_row();
        }
    }

private:
    void track_negations(std::span<const Literal> literals) {
        for (const Literal literal : literals) {
            if (!literal.is_positive() && !task_.is_derived(literal.get_fact()))
                result_.negated.set(~literal);
        }
    }

    void start_condition(std::span<const Literal> literals) {
        condition_.clear();
        for (const Literal literal : literals) {
            if (result_.tracks(literal)) condition_.push_back(RelaxedTask::get_atom(literal));
        }
    }

    /// Replaces the last `count` atoms of the condition by one.
    void fold_conjunction(std::size_t count) {
        assert(count > 1 && count <= condition_.size());
        const AtomId atom(result_.atom_count++);
        conjunctions_.emplace_back(
            atom, std::vector<AtomId>(condition_.end() - std::ptrdiff_t(count), condition_.end()));
        condition_.erase(condition_.end() - std::ptrdiff_t(count), condition_.end());
        condition_.push_back(atom);
    }

    void normalize_condition() {
        if (condition_.empty()) condition_.push_back(result_.true_atom);
        while (condition_.size() > RelaxedTask::max_condition_size)
            fold_conjunction(RelaxedTask::max_condition_size);
    }

    void push_result(Literal literal) {
        if (result_.tracks(literal)) result_.results.push(RelaxedTask::get_atom(literal));
    }

    RelaxedId finish_action(OpId owner) {
        normalize_condition();
        result_.conditions.add(condition_);
        result_.results.finish_row();
        return result_.owners.add(owner);
    }

    /// Returns an atom for the whole precondition, if conditional effects need one.
    AtomId add_operator(OpId op) {
        if (result_.omitted[op] != 0) {
            condition_.assign(1, result_.false_atom);
            finish_action(op);
            return result_.false_atom;
        }
        start_condition(task_.preconditions[op]);
        normalize_condition();
        if (condition_.size() > 1 && !task_.get_conditional_effects(op).empty())
            fold_conjunction(condition_.size());
        for (const Literal literal : task_.effects[op]) push_result(literal);
        finish_action(op);
        return condition_.front();
    }

    /// Consecutive effects with equal conditions share an action.
    void add_conditional_effects(OpId op, AtomId precondition_atom) {
        const auto effects =
            result_.omitted[op] != 0 ? IdRange<EffectId>(0) : task_.get_conditional_effects(op);
        bool has_result = false;
        for (const EffectId effect : effects) {
            const Literal result = task_.conditional_effects[effect].result;
            push_result(result);
            has_result = has_result || result_.tracks(result);
            const EffectId next(effect.index() + 1);
            const auto condition = task_.effect_conditions[effect];
            const bool shares_condition =
                next != *effects.end() && std::ranges::equal(condition, task_.effect_conditions[next]);
            if (shares_condition || !has_result) continue;
            start_condition(condition);
            if (!std::ranges::contains(condition_, precondition_atom))
                condition_.push_back(precondition_atom);
            result_.conditional_actions.push(finish_action(op));
            has_result = false;
        }
        result_.conditional_actions.finish_row();
    }

    RelaxedTask& result_;
    const Task& task_;
    std::vector<AtomId> condition_;
    std::vector<std::pair<AtomId, std::vector<AtomId>>> conjunctions_;
};

JaggedArray<AtomId, RelaxedId> index_actions_by_atom(const JaggedArray<RelaxedId, AtomId>& lists,
                                                     std::size_t atom_count) {
    return JaggedArray<AtomId, RelaxedId>::group_by(atom_count, [&](const auto& emit) {
        for (const RelaxedId action : lists.get_ids()) {
            for (const AtomId atom : lists[action]) emit(atom, action);
        }
    });
}

}  // namespace

Cost compute_cost_divisor(const Task& task) {
    // The sum of 2,000 such costs stays below `RelaxedExploration::max_cost`.
    constexpr Cost max_scaled_cost = Cost{1} << 36;
    Cost max_cost = 0;
    for (const Operator& op : task.operators) max_cost = std::max(max_cost, op.cost);
    Cost divisor = 1;
    while (max_cost / divisor > max_scaled_cost) divisor *= 10;
    return divisor;
}

RelaxedTask::RelaxedTask(const Task& original, Flags<OpId> omitted_operators)
    : task(original),
      omitted(std::move(omitted_operators)),
      negated(original.facts.size()),
      true_atom(original.get_literal_count()),
      false_atom(original.get_literal_count() + 1),
      atom_count(original.get_literal_count() + 2) {
    omitted.resize(task.operators.size());
    RelaxedTaskBuilder(*this).build();
    precondition_of = index_actions_by_atom(conditions, atom_count);
}

JaggedArray<AtomId, RelaxedId> RelaxedTask::index_achievers() const {
    return index_actions_by_atom(results, atom_count);
}

}  // namespace plansat
