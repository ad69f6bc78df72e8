#include "encodings/dependencies.hpp"

#include <cassert>

#include "task/indexes.hpp"
#include "util/bitset.hpp"
#include "util/context.hpp"

namespace plansat {
namespace {

/// Collects the basic literals on which an operator depends.
class DependencyCollector {
public:
    DependencyCollector(const Task& task, DependencyScope scope)
        : task_(task),
          scope_(scope),
          axioms_(index_axioms_by_head(task)),
          seen_by_(task.get_literal_count()) {}

    void collect_dependencies(OpId op, JaggedArray<OpId, Literal>& result) {
        for (const Literal literal : task_.preconditions[op]) visit_condition(op, literal);
        for (const EffectId effect : task_.get_conditional_effects(op)) {
            for (const Literal literal : task_.effect_conditions[effect]) {
                visit_condition(op, literal);
                visit_condition(op, ~literal);
            }
        }
        while (!open_.empty()) {
            check_limits();
            const Literal literal = open_.back();
            open_.pop_back();
            if (!task_.is_derived(literal.get_fact())) result.push(literal);
            for (const AxiomId axiom : axioms_[literal.get_fact()]) {
                for (const Literal conjunct : task_.axiom_bodies[axiom])
                    enqueue_literal(op, literal.is_positive() ? conjunct : ~conjunct);
            }
        }
        result.finish_row();
    }

private:
    void visit_condition(OpId op, Literal literal) {
        if (scope_ == DependencyScope::All || task_.is_derived(literal.get_fact()))
            enqueue_literal(op, literal);
    }
    void enqueue_literal(OpId op, Literal literal) {
        if (std::exchange(seen_by_[literal], op) != op) open_.push_back(literal);
    }

    const Task& task_;
    DependencyScope scope_;
    JaggedArray<FactId, AxiomId> axioms_;
    IdVector<Literal, OpId> seen_by_;
    std::vector<Literal> open_;
};

JaggedArray<OpId, Literal> collect_disabled_literals(const Task& task) {
    JaggedArray<OpId, Literal> disabled;
    for (const OpId op : task.operators.get_ids()) {
        for (const Literal effect : task.effects[op]) disabled.push(~effect);
        for (const EffectId effect : task.get_conditional_effects(op)) {
            disabled.push(~task.conditional_effects[effect].result);
        }
        disabled.finish_row();
    }
    return disabled;
}

}  // namespace

JaggedArray<Literal, OpId> index_readers(const Task& task, DependencyScope scope) {
    JaggedArray<OpId, Literal> dependencies;
    DependencyCollector collector(task, scope);
    for (const OpId op : task.operators.get_ids()) collector.collect_dependencies(op, dependencies);
    return JaggedArray<Literal, OpId>::group_by(task.get_literal_count(), [&](const auto& emit) {
        for (const OpId op : task.operators.get_ids()) {
            check_limits();
            for (const Literal literal : dependencies[op]) emit(literal, op);
        }
    });
}

JaggedArray<Literal, CauseId> index_causes(const Task& task) {
    return JaggedArray<Literal, CauseId>::group_by(task.get_literal_count(), [&](const auto& emit) {
        for (const OpId op : task.operators.get_ids()) {
            check_limits();
            for (const Literal effect : task.effects[op]) emit(effect, CauseId(op.index()));
            for (const EffectId effect : task.get_conditional_effects(op)) {
                emit(task.conditional_effects[effect].result,
                     CauseId(task.operators.size() + effect.index()));
            }
        }
    });
}

std::vector<OpId> compute_disabling_order(const Task& task, const JaggedArray<Literal, OpId>& readers) {
    // The postorder of a depth-first search. The edges run through the literals, so their number is linear:
    // each literal has one cursor into its readers, which its disablers share.
    const JaggedArray<OpId, Literal> disabled = collect_disabled_literals(task);
    IdVector<Literal, std::uint32_t> next_reader(task.get_literal_count());
    IdVector<OpId, std::uint32_t> next_disabled(task.operators.size());
    Bitset seen(task.operators.size());
    std::vector<OpId> order;
    std::vector<OpId> path;
    const auto visit_operator = [&](OpId op) {
        if (!seen.test(op.index())) path.push_back(op);
        seen.set(op.index());
    };
    for (const OpId root : task.operators.get_ids()) {
        for (visit_operator(root); !path.empty();) {
            check_limits(10);
            const OpId op = path.back();
            if (next_disabled[op] == disabled[op].size()) {
                order.push_back(op);
                path.pop_back();
                continue;
            }
            const Literal literal = disabled[op][next_disabled[op]];
            if (next_reader[literal] == readers[literal].size()) {
                ++next_disabled[op];
            } else {
                visit_operator(readers[literal][next_reader[literal]++]);
            }
        }
    }
    assert(order.size() == task.operators.size());
    return order;
}

}  // namespace plansat
