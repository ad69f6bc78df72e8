#include "analysis/planning_graph.hpp"

#include <algorithm>
#include <cassert>

#include "task/indexes.hpp"

namespace plansat {

bool PlanningGraph::Layer::admits(std::span<const Literal> literals) const {
    for (const Literal a : literals) {
        for (const Literal b : literals) {
            if (a.is_positive() && b.is_positive() && are_mutex(a.get_fact(), b.get_fact())) return false;
        }
    }
    return true;
}

PlanningGraph::PlanningGraph(const Task& task) : task_(task) {
    for (const OpId op : task.operators.get_ids()) {
        for (const EffectId effect : task.get_conditional_effects(op)) {
            const Literal result = task.conditional_effects[effect].result;
            if (result.is_positive()) adds_.push(result.get_fact());
        }
        for (const Literal effect : task.effects[op]) {
            if (effect.is_positive()) adds_.push(effect.get_fact());
        }
        const std::span<const FactId> adds = adds_[adds_.finish_row()];
        for (const Literal effect : task.effects[op]) {
            if (!std::ranges::contains(adds, effect.get_fact())) deletes_.push(effect.get_fact());
        }
        deletes_.finish_row();
    }
    groups_ = index_groups_by_member(task.operator_groups, task.operators.size());

    BitMatrix reachable_pairs(task.facts.size());
    task.initial.for_each_true([&](FactId fact) {
        std::ranges::copy(task.initial.get_words(), reachable_pairs.get_row(fact.index()).begin());
    });
    push_layer(std::move(reachable_pairs));
}

const PlanningGraph::Layer& PlanningGraph::get_layer(int time) {
    assert(time >= 0);
    const auto index = static_cast<std::size_t>(time);
    while (!has_fixpoint_ && layers_.size() <= index) {
        push_layer(compute_next_pairs(layers_.back()));
        has_fixpoint_ = layers_.back().reachable_pairs == layers_[layers_.size() - 2].reachable_pairs;
        if (has_fixpoint_) layers_.pop_back();
    }
    return layers_[std::min(index, layers_.size() - 1)];
}

void PlanningGraph::push_layer(BitMatrix reachable_pairs) {
    Layer& layer = layers_.emplace_back(Layer{std::move(reachable_pairs), {}});
    for (const FactId derived : task_.facts.get_ids()) {
        if (!task_.is_derived(derived)) continue;
        check_limits(5 * static_cast<Work>(task_.facts.size()));
        layer.reachable_pairs.set_symmetric(derived.index(), derived.index());
        for (const FactId fact : task_.facts.get_ids()) {
            if (layer.contains(fact)) layer.reachable_pairs.set_symmetric(derived.index(), fact.index());
        }
    }
    for (const OpId op : task_.operators.get_ids()) {
        check_limits();
        if (layer.admits(task_.preconditions[op])) layer.operators.push_back(op);
    }
}

BitMatrix PlanningGraph::compute_next_pairs(const Layer& layer) const {
    check_allocation(task_.facts.size() * layer.reachable_pairs.get_row_word_count() * sizeof(BitWord));
    BitMatrix next_pairs = layer.reachable_pairs;  // two no-ops keep a pair
    Bitset persisting_facts(task_.facts.size());
    for (std::size_t i = 0; i < layer.operators.size(); ++i) {
        const OpId op = layer.operators[i];
        if (adds_[op].empty()) continue;
        check_limits(static_cast<Work>(task_.facts.size() + 5 * i));
        // Pairs from `op` and a no-op.
        persisting_facts.reset();
        for (const FactId fact : task_.facts.get_ids()) {
            if (layer.contains(fact)) persisting_facts.set(fact.index());
        }
        for (const Literal precondition : task_.preconditions[op]) {
            if (precondition.is_positive())
                BitMatrix::intersect(persisting_facts.get_words(),
                                     layer.reachable_pairs.get_row(precondition.get_fact().index()));
        }
        for (const FactId fact : deletes_[op]) persisting_facts.reset(fact.index());
        for (const FactId add : adds_[op]) {
            for (std::size_t w = 0; w < next_pairs.get_row_word_count(); ++w) {
                for_each_bit(persisting_facts.get_words()[w] & ~next_pairs.get_row(add.index())[w],
                             bits_per_word * w,
                             [&](std::size_t other) { next_pairs.set_symmetric(add.index(), other); });
            }
        }
        // Pairs from `op` and another operator, or from `op` alone.
        for (const OpId other : std::span(layer.operators).first(i + 1)) {
            bool has_new_pair = false;
            for (const FactId a : adds_[op]) {
                for (const FactId b : adds_[other])
                    has_new_pair = has_new_pair || !next_pairs.test(a.index(), b.index());
            }
            if (!has_new_pair ||
                (other != op && (have_competing_needs(layer, op, other) || are_interfering(op, other))))
                continue;
            for (const FactId a : adds_[op]) {
                for (const FactId b : adds_[other]) next_pairs.set_symmetric(a.index(), b.index());
            }
        }
    }
    return next_pairs;
}

bool PlanningGraph::deletes_required_fact(OpId a, OpId b) const {
    return std::ranges::any_of(deletes_[a], [&](FactId fact) {
        return std::ranges::binary_search(task_.preconditions[b], make_positive(fact)) ||
               std::ranges::binary_search(task_.effects[b], make_positive(fact));
    });
}

bool PlanningGraph::are_interfering(OpId a, OpId b) const {
    return deletes_required_fact(a, b) || deletes_required_fact(b, a) ||
           std::ranges::find_first_of(groups_[a], groups_[b]) != groups_[a].end();
}

bool PlanningGraph::have_competing_needs(const Layer& layer, OpId a, OpId b) const {
    for (const Literal literal_a : task_.preconditions[a]) {
        for (const Literal literal_b : task_.preconditions[b]) {
            if (literal_a.is_positive() && literal_b.is_positive() &&
                layer.are_mutex(literal_a.get_fact(), literal_b.get_fact()))
                return true;
        }
    }
    return false;
}

}  // namespace plansat
