// Relaxed reachability of literals. Each operator, effect or axiom watches one unreached literal at a time,
// as in a SAT solver, so no index of the conditions has to be built.
#include "task/reachable.hpp"

#include <algorithm>

#include "util/context.hpp"

namespace plansat {
namespace {

/// Each round can prove one more stratum of derived facts constant; constants in higher strata stay in the
/// task.
constexpr int max_refinement_rounds = 4;

/// A monotonically growing set of literals. An `Item` identifies an operator, effect or axiom.
class Closure {
public:
    using Item = Id<struct ClosureItemTag>;

    Closure(std::size_t literal_count, std::size_t item_count)
        : holds_(literal_count), watch_lists_(literal_count), watches_(item_count) {}

    void add(Literal literal) {
        if (std::exchange(holds_[literal], 1) == 0 && watch_lists_[literal].is_valid())
            queue_.push_back(literal);
    }

    /// Whether all `conditions` hold. If not, `item` watches the first unreached one, and `propagate` retries
    /// it once that is added.
    bool check_conditions(Item item, std::span<const Literal> conditions) {
        Watch& watch = watches_[item];
        while (watch.satisfied_count < conditions.size() && holds_[conditions[watch.satisfied_count]])
            ++watch.satisfied_count;
        if (watch.satisfied_count == conditions.size()) return true;
        watch.next = std::exchange(watch_lists_[conditions[watch.satisfied_count]], item);
        return false;
    }

    template <class TryItem>
    void propagate(const TryItem& try_item) {
        while (!queue_.empty()) {
            Item item = watch_lists_[queue_.back()];
            queue_.pop_back();
            while (item.is_valid()) try_item(std::exchange(item, watches_[item].next));
        }
    }

    const Flags<Literal>& get_literals() const { return holds_; }

private:
    struct Watch {
        Item next;
        std::uint32_t satisfied_count = 0;
    };

    Flags<Literal> holds_;
    IdVector<Literal, Item> watch_lists_;
    IdVector<Item, Watch> watches_;
    std::vector<Literal> queue_;
};

class LiteralExploration {
public:
    LiteralExploration(const Task& task, const Flags<Literal>& certain)
        : task_(task),
          first_effect_(task.operators.size()),
          first_axiom_(first_effect_ + task.conditional_effects.size()),
          closure_(task.get_literal_count(), first_axiom_ + task.axioms.size()),
          selection_(task) {
        for (const FactId fact : task.facts.get_ids()) {
            closure_.add(Literal(fact, task.initial.holds(fact)));
            if (task.is_derived(fact) && !certain[make_positive(fact)]) closure_.add(make_negative(fact));
        }
    }

    Reachable run() {
        const auto retry_item = [&](Closure::Item item) { try_item(item.index()); };
        for (const AxiomId axiom : task_.axioms.get_ids()) try_item(first_axiom_ + axiom.index());
        for (const OpId op : task_.operators.get_ids()) {
            try_item(op.index());
            closure_.propagate(retry_item);
        }
        closure_.propagate(retry_item);
        const Flags<Literal>& literals = closure_.get_literals();
        for (const FactId fact : task_.facts.get_ids()) {
            selection_.facts[fact] = literals[make_positive(fact)] && literals[make_negative(fact)];
        }
        return {literals, std::move(selection_)};
    }

private:
    void try_item(std::size_t index) {
        check_limits();
        const Closure::Item item(index);
        if (index < first_effect_) {
            const OpId op(index);
            if (!closure_.check_conditions(item, task_.preconditions[op])) return;
            selection_.operators[op] = 1;
            for (const Literal literal : task_.effects[op]) closure_.add(literal);
            for (const EffectId effect : task_.get_conditional_effects(op))
                try_item(first_effect_ + effect.index());
        } else if (index < first_axiom_) {
            const EffectId effect(index - first_effect_);
            if (!closure_.check_conditions(item, task_.effect_conditions[effect])) return;
            selection_.conditional_effects[effect] = 1;
            closure_.add(task_.conditional_effects[effect].result);
        } else {
            const AxiomId axiom(index - first_axiom_);
            if (!closure_.check_conditions(item, task_.axiom_bodies[axiom])) return;
            selection_.axioms[axiom] = 1;
            closure_.add(make_positive(task_.axioms[axiom].head));
        }
    }

    const Task& task_;
    std::size_t first_effect_;
    std::size_t first_axiom_;
    Closure closure_;
    Selection selection_;
};

/// The literals that hold in every reachable state, given the `possible` ones, which may hold in some.
Flags<Literal> compute_certain_literals(const Task& task, const Flags<Literal>& possible) {
    Closure closure(task.get_literal_count(), task.axioms.size());
    for (const Literal literal : task.get_literals()) {
        if (!possible[~literal]) closure.add(literal);
    }
    const auto try_item = [&](Closure::Item item) {
        const AxiomId axiom(item.index());
        check_limits();
        if (closure.check_conditions(item, task.axiom_bodies[axiom]))
            closure.add(make_positive(task.axioms[axiom].head));
    };
    for (const AxiomId axiom : task.axioms.get_ids()) try_item(Closure::Item(axiom.index()));
    closure.propagate(try_item);
    return closure.get_literals();
}

}  // namespace

Reachable find_reachable(const Task& task) {
    Reachable result = LiteralExploration(task, Flags<Literal>(task.get_literal_count())).run();
    for (int round = 0; round < max_refinement_rounds && !task.axioms.empty(); ++round) {
        const Flags<Literal> certain = compute_certain_literals(task, result.literals);
        const bool has_new_constant = std::ranges::any_of(task.axioms, [&](const Axiom& axiom) {
            return certain[make_positive(axiom.head)] && result.literals[make_negative(axiom.head)];
        });
        if (!has_new_constant) break;
        result = LiteralExploration(task, certain).run();
    }
    return result;
}

}  // namespace plansat
