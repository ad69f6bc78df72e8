// Chained steps: the operators run in one fixed order, and each sees what those before it did (after Balyo,
// "Relaxing the relaxed exist-step parallel planning semantics", 2013). One step can hold a long run.
//
// A fact gets a new variable wherever it is read after a change. Derived facts are evaluated only between
// steps, so an operator that reads one must not follow a change of its dependencies.

#include <cassert>

#include "analysis/relaxed_exploration.hpp"
#include "encodings/encoding.hpp"
#include "encodings/families.hpp"
#include "encodings/interference.hpp"

namespace plansat {
namespace {

/// The variable that holds each fact's value at the current position within the step.
class IntermediateValues {
public:
    IntermediateValues(const Task& task, const Step& step, ClauseSink& sink) : step_(step), sink_(sink) {
        for (const FactId fact : task.facts.get_ids()) histories_.add({step.current[fact], true, {}});
    }

    Lit read_literal(Literal literal) {
        FactHistory& history = histories_[literal.get_fact()];
        if (!history.writers.empty())
            commit_writers(history, step_.allocator.allocate(VariableKind::IntermediateValue,
                                                             literal.get_fact().index()));
        return literal.is_positive() ? history.value : ~history.value;
    }

    void write_literal(Lit cause, Literal effect) {
        assert(cause.is_positive());
        FactHistory& history = histories_[effect.get_fact()];
        if (history.writes_true != effect.is_positive()) read_literal(effect);
        history.writes_true = effect.is_positive();
        history.writers.push_back(cause);
    }

    void finish_fact(FactId fact) { commit_writers(histories_[fact], step_.next[fact]); }

private:
    /// Consecutive writers of the same polarity share one new variable.
    struct FactHistory {
        Lit value;
        bool writes_true;
        std::vector<Lit> writers;
    };

    void commit_writers(FactHistory& history, Lit value) {
        const Lit before = history.writes_true ? history.value : ~history.value;
        const Lit after = history.writes_true ? value : ~value;
        for (const Lit writer : history.writers) sink_.add(Family::Postcondition, ~writer, after);
        sink_.add(Family::Frame, ~after, before, history.writers);
        sink_.add(Family::Frame, after, ~before);
        history.value = value;
        history.writers.clear();
    }

    const Step& step_;
    ClauseSink& sink_;
    IdVector<FactId, FactHistory> histories_;
};

/// Sorts the operators by their first layer in the relaxed planning graph; ties keep the disabling order.
std::vector<OpId> compute_relaxed_layer_order(const Task& task) {
    std::vector<OpId> order = compute_disabling_order(task, index_readers(task, DependencyScope::All));
    const RelaxedTask relaxed(task);
    RelaxedExploration depths(relaxed);
    depths.set_costs([](OpId) { return 1; });
    depths.explore(task.initial, {}, Combine::Max, Extent::Fixpoint);
    std::ranges::stable_sort(order, {}, [&](OpId op) { return depths.get_cost(op); });
    return order;
}

class Chained final : public Encoding {
public:
    Chained(const Task& task, const EncodingParameters& parameters)
        : task_(task),
          order_(parameters.order.empty() ? compute_relaxed_layer_order(task)
                                          : std::vector(std::from_range, parameters.order)) {}

    void add_step(const Step& step, ClauseSink& sink) const override {
        IntermediateValues values(task_, step, sink);
        for (const OpId op : order_) add_operator(op, step, values, sink);
        for (const FactId fact : task_.facts.get_ids()) {
            if (!task_.is_derived(fact)) values.finish_fact(fact);
        }
        if (!task_.axioms.empty()) {
            add_ordered_chains(task_, MutexGroupIndex(task_, /*has_mutex_group_clauses=*/false),
                               index_readers(task_, DependencyScope::ThroughAxioms), order_, step, sink);
        }
        add_operator_groups(task_, step, sink);
    }

    std::span<const OpId> get_order() const override { return order_; }

private:
    /// Encodes the conditions of `op`, then its deletes, then its adds.
    void add_operator(OpId op, const Step& step, IntermediateValues& values, ClauseSink& sink) const {
        for (const Literal precondition : task_.preconditions[op]) {
            sink.add(Family::Precondition, ~step.actions[op], values.read_literal(precondition));
        }
        for (const EffectId effect : task_.get_conditional_effects(op)) {
            std::vector<Lit> condition;
            for (const Literal conjunct : task_.effect_conditions[effect])
                condition.push_back(values.read_literal(conjunct));
            add_trigger(step.actions[effect], step.actions[op], condition, sink);
        }
        for (const bool is_add : {false, true}) {
            for (const Literal effect : task_.effects[op]) {
                if (effect.is_positive() == is_add) values.write_literal(step.actions[op], effect);
            }
            for (const EffectId effect : task_.get_conditional_effects(op)) {
                const Literal result = task_.conditional_effects[effect].result;
                if (result.is_positive() == is_add) values.write_literal(step.actions[effect], result);
            }
        }
    }

    const Task& task_;
    std::vector<OpId> order_;
};

}  // namespace

const EncodingDefinition chained_encoding{
    .name = "chained",
    .step_description = "A step holds a run of operators, each free to use the effects of those before it.",
    .semantics = StepSemantics::Chained,
    .make = make_encoding<Chained>,
};

}  // namespace plansat
