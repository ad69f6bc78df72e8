#include "encodings/interference.hpp"

#include <cassert>

#include "task/indexes.hpp"
#include "util/context.hpp"
#include "util/sorted.hpp"

namespace plansat {

void add_exclusive_pairs(const Task& task, const JaggedArray<Literal, OpId>* readers, const Step& step,
                         ClauseSink& sink) {
    const auto groups_by_operator = index_groups_by_member(task.operator_groups, task.operators.size());
    // Each pair is stored under its earlier operator, so that sorting removes duplicates.
    IdVector<OpId, std::vector<Lit>> excluded(task.operators.size());
    IdVector<OpId, CauseId> last_cause(task.operators.size());
    const auto exclude_operators = [&](CauseId cause, std::span<const OpId> others) {
        check_limits(10 * static_cast<Work>(others.size()));
        const OpId op = get_operator(task, cause);
        for (const OpId other : others) {
            if (other == op || std::exchange(last_cause[other], cause) == cause) continue;
            if (cause.index() == op.index() && op < other) {
                excluded[op].push_back(step.actions[other]);
            } else {
                excluded[other].push_back(step.actions[cause]);
            }
        }
    };
    for (const OpId op : task.operators.get_ids()) {
        for (const GroupId group : groups_by_operator[op])
            exclude_operators(CauseId(op.index()), task.operator_groups[group]);
        if (readers == nullptr) continue;
        for (const Literal effect : task.effects[op])
            exclude_operators(CauseId(op.index()), (*readers)[~effect]);
    }
    for (const EffectId effect : task.conditional_effects.get_ids()) {
        if (readers == nullptr) break;
        exclude_operators(CauseId(task.operators.size() + effect.index()),
                          (*readers)[~task.conditional_effects[effect].result]);
    }
    for (const OpId op : task.operators.get_ids()) {
        std::vector<Lit> others = std::move(excluded[op]);
        sort_unique(others);
        for (const Lit other : others) sink.add(Family::OperatorMutex, ~step.actions[op], ~other);
    }
}

void add_operator_groups(const Task& task, const Step& step, ClauseSink& sink) {
    for (const GroupId group : task.operator_groups.get_ids()) {
        add_at_most_one(Family::OperatorMutex, step.actions.any_of(task.operator_groups[group]),
                        step.allocator.make_factory(VariableKind::AtMostOneAux), sink);
    }
}

void add_literal_chain(const MutexGroupIndex& group_index, Literal literal, std::span<const ChainLink> links,
                       const Step& step, ClauseSink& sink) {
    // A pair needs a clause if its reader has no replacement, or its disabler has none, or both have the
    // same.
    std::vector<ChainLink> plain_readers;
    std::vector<ChainLink> plain_disablers;
    std::vector<std::pair<FactId, ChainLink>> replacers;
    for (const ChainLink& link : links) {
        check_limits();
        const OpId op = step.actions.get_operator(link.lit);
        const FactId replacement = op.is_valid() ? group_index.find_replacement(op, literal) : FactId();
        const bool is_reader = link.kind == ChainLink::Kind::Requirer;
        if (!is_reader || !replacement.is_valid()) plain_readers.push_back(link);
        if (is_reader == replacement.is_valid()) plain_disablers.push_back(link);
        if (replacement.is_valid()) replacers.emplace_back(replacement, link);
    }
    const VariableFactory allocate = step.allocator.make_factory(VariableKind::ChainAux, literal.index());
    add_chain(Family::OperatorMutex, plain_readers, allocate, sink);
    add_chain(Family::OperatorMutex, plain_disablers, allocate, sink);

    std::ranges::stable_sort(replacers, {}, &std::pair<FactId, ChainLink>::first);
    std::vector<ChainLink> same_replacement;
    for (std::size_t i = 0; i < replacers.size(); ++i) {
        same_replacement.push_back(replacers[i].second);
        if (i + 1 < replacers.size() && replacers[i + 1].first == replacers[i].first) continue;
        add_chain(Family::OperatorMutex, same_replacement, allocate, sink);
        same_replacement.clear();
    }
}

void add_ordered_chains(const Task& task, const MutexGroupIndex& group_index,
                        const JaggedArray<Literal, OpId>& readers, std::span<const OpId> order,
                        const Step& step, ClauseSink& sink) {
    assert(order.size() == task.operators.size());
    if (readers.get_values().empty()) return;
    const auto dependencies =
        JaggedArray<OpId, Literal>::group_by(task.operators.size(), [&](const auto& emit) {
            for (const Literal literal : task.get_literals()) {
                check_limits(static_cast<Work>(readers[literal].size()));
                for (const OpId op : readers[literal]) emit(op, literal);
            }
        });
    const auto chains =
        JaggedArray<Literal, ChainLink>::group_by(task.get_literal_count(), [&](const auto& emit) {
            for (const OpId op : order) {
                check_limits();
                for (const Literal literal : dependencies[op])
                    emit(literal, ChainLink{ChainLink::Kind::Requirer, step.actions[op]});
                for (const Literal effect : task.effects[op])
                    emit(~effect, ChainLink{ChainLink::Kind::Disabler, step.actions[op]});
                for (const EffectId effect : task.get_conditional_effects(op)) {
                    emit(~task.conditional_effects[effect].result,
                         ChainLink{ChainLink::Kind::Disabler, step.actions[effect]});
                }
            }
        });
    for (const Literal literal : task.get_literals()) {
        add_literal_chain(group_index, literal, chains[literal], step, sink);
    }
}

}  // namespace plansat
