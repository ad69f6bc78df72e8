// A direct interpreter of the lifted task. It shares no code with the grounder, so it detects the grounder's
// bugs.
#include <algorithm>
#include <format>

#include "formats/plan_file.hpp"
#include "util/context.hpp"
#include "util/decimal.hpp"
#include "util/exception.hpp"
#include "util/suggestion.hpp"
#include "util/text.hpp"
#include "validation/lifted/axiom_evaluator.hpp"
#include "validation/lifted/occurrences.hpp"
#include "validation/plan_simulator.hpp"

namespace plansat::lifted {
namespace {

using pddl::ActionId;

template <class Value>
using ByName = HashMap<std::string_view, Value, std::hash<std::string_view>>;

template <class Named>
std::string suggest_name(std::string_view word, const std::vector<Named>& declared) {
    Suggestion suggestion(word);
    for (const Named& declaration : declared) {
        check_limits(500);
        suggestion.consider(declaration.name);
    }
    return suggestion.get_hint();
}

bool is_literal_conjunction(const pddl::Formula& formula) {
    using Kind = pddl::Formula::Kind;
    if (formula.kind == Kind::And) return std::ranges::all_of(formula.parts, is_literal_conjunction);
    const Kind kind = formula.kind == Kind::Not ? formula.parts.front().kind : formula.kind;
    return kind == Kind::Atom || kind == Kind::Equal;
}

/// The evaluator and the effect queries of an action, built on first use.
struct ActionEvaluator {
    Evaluator evaluator;
    std::vector<Query> effects;
};

class LiftedSimulator final : public PlanSimulator {
public:
    explicit LiftedSimulator(const pddl::LiftedTask& task)
        : task_(task),
          atoms_(task),
          axiom_evaluator_(task, atoms_),
          action_evaluators_(task.actions.size()),
          values_(task.functions.size()) {
        for (const ActionId action : task.actions.get_ids())
            actions_[task.actions[action].name].push_back(action);
        for (const ObjectId object : task.objects.get_ids()) {
            check_limits();
            objects_.emplace(task.objects[object].name, object);
        }
        for (const pddl::FunctionId id : task.functions.get_ids()) {
            const pddl::Function& function = task.functions[id];
            values_[id].reserve(function.arguments.size());
            for (const TupleId row : function.arguments.get_ids()) {
                check_limits();
                values_[id].emplace(function.arguments[row], function.values[row]);
            }
        }
        axiom_evaluator_.derive();
    }

    bool is_action(std::string_view text) override {
        const std::vector<std::string_view> words = split_action_words(text);
        return !words.empty() && text.find_first_of("();") == std::string_view::npos &&
               actions_.contains(to_lower(words.front()));
    }

    Selection select(std::string_view text) override {
        check_limits(300);
        const std::string lower = to_lower(trim_whitespace(text));
        // A comma may be a part of a PDDL name, so first split at spaces alone.
        std::vector<std::string_view> words;
        for (std::size_t start = 0; start <= lower.size(); start += words.back().size() + 1) {
            words.push_back(std::string_view(lower).substr(start, lower.find(' ', start) - start));
        }
        const bool is_exact = actions_.contains(words.front()) &&
                              std::all_of(words.begin() + 1, words.end(),
                                          [&](std::string_view word) { return objects_.contains(word); });
        if (!is_exact) words = split_action_words(lower);

        const std::string error_message = words.empty() ? "it is empty" : resolve_action(words);
        if (!error_message.empty())
            return {.error_message =
                        std::format("{} is no action of the task: {}", quote_text(text), error_message)};
        return {.action = format_atom(task_, words.front(), arguments_), .candidates = selected_.size()};
    }

    std::optional<Cost> get_cost(std::size_t candidate) override {
        const pddl::Action& action = task_.actions[selected_[candidate]];
        Evaluator& evaluator = get_action_evaluator(selected_[candidate]).evaluator;
        if (!evaluator.holds(action.precondition)) return std::nullopt;
        Cost cost = action.fixed_cost;
        for (const pddl::CostTerm& term : action.cost_terms) {
            const auto found = values_[term.function].find(evaluator.evaluate_terms(term.terms));
            if (found == values_[term.function].end()) return std::nullopt;
            if (__builtin_add_overflow(cost, found->second, &cost)) {
                throw Exception(ErrorKind::Input, "an action's cost is past the limit of 2^126");
            }
        }
        return cost;
    }

    std::string explain_inapplicability(std::size_t candidate) override {
        const pddl::Action& action = task_.actions[selected_[candidate]];
        Evaluator& evaluator = get_action_evaluator(selected_[candidate]).evaluator;
        if (evaluator.holds(action.precondition)) {
            for (const pddl::CostTerm& term : action.cost_terms) {
                const Tuple tuple = evaluator.evaluate_terms(term.terms);
                if (values_[term.function].contains(tuple)) continue;
                return std::format("its cost {} has no value",
                                   format_atom(task_, task_.functions[term.function].name, tuple));
            }
        }
        return std::format("the precondition {} does not hold",
                           evaluator.explain_failure(action.precondition));
    }

    void apply(std::size_t candidate) override {
        find_firing_effects(selected_[candidate]);
        bool affects_axioms = false;
        for (const bool deletes : {true, false}) {
            Tuple rest = fired_arguments_;
            for (const pddl::Effect* effect : fired_) {
                check_limits();
                const Tuple tuple = rest.first(effect->atom.terms.size());
                rest = rest.subspan(tuple.size());
                if (effect->deletes != deletes ||
                    !atoms_.set(effect->atom.predicate, tuple, !deletes).is_valid())
                    continue;
                affects_axioms = affects_axioms || axiom_evaluator_.is_read_by_axioms(effect->atom.predicate);
            }
        }
        if (affects_axioms) axiom_evaluator_.derive();
    }

    std::optional<std::string> find_unsatisfied_goal() override {
        Evaluator evaluator(task_, task_.goal_variables, atoms_);
        if (evaluator.holds(task_.goal)) return std::nullopt;
        return evaluator.explain_failure(task_.goal);
    }

    std::vector<AtomValue> get_fired_effects(std::size_t candidate) override {
        find_firing_effects(selected_[candidate]);
        std::vector<AtomValue> effects;
        Tuple rest = fired_arguments_;
        for (const pddl::Effect* effect : fired_) {
            check_limits();
            const Tuple tuple = rest.first(effect->atom.terms.size());
            rest = rest.subspan(tuple.size());
            effects.push_back({atoms_.intern_atom(effect->atom.predicate, tuple), !effect->deletes});
        }
        return effects;
    }

    std::vector<AtomValue> get_possible_effects(std::size_t candidate) override {
        OccurrenceCollector collector(task_, atoms_);
        Binding binding = bind_parameters(candidate);
        for (const pddl::Effect& effect : get_action(candidate).effects)
            collector.add_atom(effect.atom, !effect.deletes, binding);
        return collector.take_values();
    }

    std::vector<AtomValue> get_precondition_reads(std::size_t candidate) override {
        OccurrenceCollector collector(task_, atoms_);
        Binding binding = bind_parameters(candidate);
        collector.add_reads(get_action(candidate).precondition, true, binding);
        return collector.take_values();
    }

    std::vector<AtomValue> get_effect_condition_reads(std::size_t candidate, EffectScope scope) override {
        OccurrenceCollector collector(task_, atoms_);
        ActionEvaluator& action_evaluator = get_action_evaluator(selected_[candidate]);
        for (std::size_t i = 0; i < action_evaluator.effects.size(); ++i) {
            const pddl::Effect& effect = get_action(candidate).effects[i];
            std::vector<Binding> bindings;
            if (scope == EffectScope::All) {
                bindings.push_back(bind_parameters(candidate));
            } else {
                action_evaluator.evaluator.run(action_evaluator.effects[i], [&] {
                    Binding& binding = bindings.emplace_back(bind_parameters(candidate));
                    for (const pddl::VariableId variable : effect.bound)
                        binding.values[variable] =
                            action_evaluator.evaluator.get_value({.variable = variable});
                    return effect.bound.empty();
                });
            }
            for (Binding& binding : bindings) collector.add_reads(effect.condition, true, binding);
        }
        return collector.take_values();
    }

    std::vector<AtomValue> get_required_preconditions(std::size_t candidate) override {
        OccurrenceCollector collector(task_, atoms_);
        Binding binding = bind_parameters(candidate);
        collector.add_required(get_action(candidate).precondition, true, binding);
        return collector.take_values();
    }

    std::vector<AtomValue> get_required_goals() override {
        OccurrenceCollector collector(task_, atoms_);
        Binding binding{&task_.goal_variables,
                        IdVector<pddl::VariableId, ObjectId>(task_.goal_variables.size())};
        collector.add_required(task_.goal, true, binding);
        return collector.take_values();
    }

    std::span<const GroupId> get_operator_groups(std::size_t /*candidate*/) override { return {}; }
    bool is_single_operator(std::size_t candidate) override {
        return is_literal_conjunction(get_action(candidate).precondition);
    }

    bool holds(AtomValue atom) const override { return atoms_.get_bit(atom.bit) == atom.value; }
    void assign_atoms(std::span<const AtomValue> values) override {
        for (const AtomValue atom : values) atoms_.set_bit(atom.bit, atom.value);
    }
    void derive_atoms() override { axiom_evaluator_.derive(); }

    Snapshot save() const override { return atoms_.save(); }
    void restore(const Snapshot& snapshot) override { atoms_.restore(snapshot); }
    std::string get_atom_text(std::size_t bit) const override {
        const auto [predicate, tuple] = atoms_.get_atom(bit);
        return format_atom(task_, task_.predicates[predicate].name, tuple);
    }

    int get_cost_decimals() const override { return task_.cost_decimals; }
    bool has_unit_costs() const override {
        const std::optional<Cost> unit_cost = Decimal{1, 0}.scale_to(task_.cost_decimals);
        const auto is_always_zero = [&](const pddl::CostTerm& term) {
            return std::ranges::all_of(task_.functions[term.function].values,
                                       [](Cost value) { return value == 0; });
        };
        return std::ranges::all_of(task_.actions, [&](const pddl::Action& action) {
            return action.fixed_cost == unit_cost && std::ranges::all_of(action.cost_terms, is_always_zero);
        });
    }

private:
    const pddl::Action& get_action(std::size_t candidate) const {
        return task_.actions[selected_[candidate]];
    }

    Binding bind_parameters(std::size_t candidate) const {
        const pddl::Variables& variables = get_action(candidate).variables;
        Binding binding{&variables, IdVector<pddl::VariableId, ObjectId>(variables.size())};
        std::ranges::copy(arguments_, binding.values.begin());
        return binding;
    }

    /// Sets `arguments_` and `selected_` from `words`. Returns an error message if no action matches.
    std::string resolve_action(std::span<const std::string_view> words) {
        const auto named = actions_.find(words.front());
        if (named == actions_.end()) {
            return std::format("the domain has no action {}{}", quote_text(words.front()),
                               suggest_name(words.front(), task_.actions));
        }
        arguments_.clear();
        for (const std::string_view word : words.subspan(1)) {
            const auto object = objects_.find(word);
            if (object == objects_.end())
                return std::format("there is no object {}{}", quote_text(word),
                                   suggest_name(word, task_.objects));
            arguments_.push_back(object->second);
        }
        selected_ = named->second;
        std::erase_if(selected_, [&](ActionId action) { return !bind_arguments(action).empty(); });
        if (!selected_.empty()) return {};
        return bind_arguments(named->second.front()) + suggest_other_action(words.front());
    }

    /// Returns an error message if `arguments_` do not match the action's parameters.
    std::string bind_arguments(ActionId id) {
        const pddl::Action& action = task_.actions[id];
        if (action.parameter_count != arguments_.size()) {
            return std::format("{} takes {}, not {}", quote_text(action.name),
                               format_count(action.parameter_count, "argument"), arguments_.size());
        }
        for (const pddl::VariableId parameter : IdRange<pddl::VariableId>(arguments_.size())) {
            const ObjectId object = arguments_[parameter.index()];
            if (get_action_evaluator(id).evaluator.bind(parameter, object)) continue;
            return std::format("{} is not of the type {}, which {} needs",
                               quote_text(task_.objects[object].name),
                               quote_text(task_.types[action.variables[parameter].type].name),
                               action.variables[parameter].name);
        }
        return {};
    }

    /// A misspelled name can match another action, which then rejects the arguments.
    std::string suggest_other_action(std::string_view name) {
        Suggestion suggestion(name);
        for (const ActionId action : task_.actions.get_ids()) {
            if (bind_arguments(action).empty()) suggestion.consider(task_.actions[action].name);
        }
        return suggestion.get_hint();
    }

    ActionEvaluator& get_action_evaluator(ActionId id) {
        std::unique_ptr<ActionEvaluator>& slot = action_evaluators_[id];
        if (slot) return *slot;
        const pddl::Action& action = task_.actions[id];
        slot = std::make_unique<ActionEvaluator>(
            ActionEvaluator{Evaluator(task_, action.variables, atoms_), {}});
        for (const pddl::Effect& effect : action.effects)
            slot->effects.push_back(plan_query(effect.bound, {&effect.condition, true}));
        return *slot;
    }

    void find_firing_effects(ActionId id) {
        fired_.clear();
        fired_arguments_.clear();
        ActionEvaluator& action_evaluator = get_action_evaluator(id);
        const pddl::Effect* effect = task_.actions[id].effects.data();
        const Evaluator::Visit record_effect = [&] {
            fired_.push_back(effect);
            for (const pddl::Term term : effect->atom.terms)
                fired_arguments_.push_back(action_evaluator.evaluator.get_value(term));
            return effect->bound.empty();
        };
        for (const Query& query : action_evaluator.effects) {
            action_evaluator.evaluator.run(query, record_effect);
            ++effect;
        }
    }

    const pddl::LiftedTask& task_;
    AtomTable atoms_;
    AxiomEvaluator axiom_evaluator_;
    ByName<std::vector<ActionId>> actions_;
    ByName<ObjectId> objects_;
    IdVector<ActionId, std::unique_ptr<ActionEvaluator>> action_evaluators_;
    IdVector<pddl::FunctionId, HashMap<Tuple, Cost, pddl::TupleHash, pddl::TupleEqual>> values_;

    std::vector<ObjectId> arguments_;
    std::vector<ActionId> selected_;
    std::vector<const pddl::Effect*> fired_;
    std::vector<ObjectId> fired_arguments_;
};

}  // namespace
}  // namespace plansat::lifted

std::unique_ptr<plansat::PlanSimulator> plansat::make_plan_simulator(const pddl::LiftedTask& task) {
    return std::make_unique<lifted::LiftedSimulator>(task);
}
