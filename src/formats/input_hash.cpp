// 64-bit FNV-1a over the parsed input, using names rather than ids. Stored formulas contain this hash, so the
// order and the spelling of the hashed values must never change.
#include <format>

#include "formats/append_integer.hpp"
#include "formats/input.hpp"
#include "util/context.hpp"

namespace plansat {
namespace {

class InputHasher {
public:
    std::string format_hex() const { return std::format("{:016x}", hash_); }

    void add(const pddl::LiftedTask& task) {
        lifted_ = &task;
        for (const pddl::Type& type : task.types) {
            add_word(type.name);
            add_objects(type.objects);
        }
        for (const pddl::Predicate& predicate : task.predicates) {
            add_word(predicate.name);
            add_integer(predicate.initial.size());
            add_objects(predicate.initial.get_values());
        }
        for (const pddl::Function& function : task.functions) {
            add_word(function.name);
            // Format 1 hashes neither values nor terms of costs that no metric counts.
            add_objects(task.minimizes_cost ? function.arguments.get_values()
                                            : std::span<const pddl::ObjectId>());
            if (!task.minimizes_cost) continue;
            for (const Cost value : function.values) add_integer(value);
        }
        for (const pddl::Action& action : task.actions) add_action(action);
        for (const pddl::Axiom& axiom : task.axioms) {
            add_word(task.predicates[axiom.head].name);
            add_variables(axiom.variables);
            add_formula(axiom.body);
        }
        add_variables(task.goal_variables);
        add_formula(task.goal);
        add_integer(task.cost_decimals);
    }

    void add(const Task& task) {
        for (const FactId fact : task.facts.get_ids()) {
            add_word(task.get_text(fact));
            add_integer(task.initial.holds(fact) ? 1 : 0);
        }
        add_indices(std::span(task.goal));
        for (const OpId op : task.operators.get_ids()) {
            add_word(task.get_text(op));
            add_integer(task.operators[op].cost);
            add_indices(task.preconditions[op]);
            add_indices(task.effects[op]);
            for (const EffectId effect : task.get_conditional_effects(op)) {
                add_indices(task.effect_conditions[effect]);
                add_integer(task.conditional_effects[effect].result.index());
            }
        }
        for (const AxiomId axiom : task.axioms.get_ids()) {
            add_integer(task.axioms[axiom].head.index());
            add_indices(task.axiom_bodies[axiom]);
        }
        for (const GroupId group : task.operator_groups.get_ids()) add_indices(task.operator_groups[group]);
        add_integer(task.cost_decimals);
    }

private:
    void add_word(std::string_view text) {
        check_limits(20 + 2 * std::ssize(text));
        for (const char c : text) hash_ = (hash_ ^ static_cast<unsigned char>(c)) * prime;
        hash_ *= prime;
    }

    template <class Integer>
    void add_integer(Integer value) {
        digits_.clear();
        append_integer(digits_, value);
        add_word(digits_);
    }

    template <class Indexed>
    void add_indices(std::span<const Indexed> list) {
        add_integer(list.size());
        for (const Indexed item : list) add_integer(item.index());
    }

    void add_objects(std::span<const pddl::ObjectId> list) {
        add_integer(list.size());
        for (const pddl::ObjectId object : list) add_word(lifted_->objects[object].name);
    }

    void add_variables(const pddl::Variables& list) {
        add_integer(list.size());
        for (const pddl::Variable& variable : list) add_word(lifted_->types[variable.type].name);
    }

    void add_terms(std::span<const pddl::Term> list) {
        for (const pddl::Term term : list) {
            add_word(term.object.is_valid() ? lifted_->objects[term.object].name
                                            : std::format("?{}", term.variable.index()));
        }
    }

    void add_atom(const pddl::Atom& atom) {
        add_word(atom.predicate.is_valid() ? lifted_->predicates[atom.predicate].name : "");
        add_terms(atom.terms);
    }

    void add_formula(const pddl::Formula& formula) {
        constexpr std::array<std::string_view, 7> kinds{"and", "or", "not", "exists", "forall", "atom", "="};
        add_word(kinds[static_cast<std::size_t>(formula.kind)]);
        add_atom(formula.atom);
        add_indices(std::span(formula.bound));
        add_integer(formula.parts.size());
        for (const pddl::Formula& part : formula.parts) add_formula(part);
    }

    void add_action(const pddl::Action& action) {
        add_word(action.name);
        add_integer(action.parameter_count);
        add_variables(action.variables);
        add_formula(action.precondition);
        for (const pddl::Effect& effect : action.effects) {
            add_word(effect.deletes ? "delete" : "add");
            add_indices(std::span(effect.bound));
            add_formula(effect.condition);
            add_atom(effect.atom);
        }
        add_integer(action.fixed_cost);
        if (!lifted_->minimizes_cost) return;
        for (const pddl::CostTerm& term : action.cost_terms) {
            add_word(lifted_->functions[term.function].name);
            add_terms(term.terms);
        }
    }

    static constexpr std::uint64_t prime = 0x100000001B3U;
    std::uint64_t hash_ = 0xCBF29CE484222325U;
    const pddl::LiftedTask* lifted_ = nullptr;
    std::string digits_;
};

}  // namespace

std::string compute_input_hash(const Input& input) {
    InputHasher hasher;
    input.lifted ? hasher.add(*input.lifted) : hasher.add(input.ground.value());
    return hasher.format_hex();
}

}  // namespace plansat
