// Reads actions, and flattens their nested effects.
#include <algorithm>
#include <array>
#include <format>

#include "pddl/costs.hpp"
#include "pddl/requirements.hpp"
#include "pddl/scope.hpp"
#include "pddl/sections.hpp"
#include "util/checked_growth.hpp"
#include "util/suggestion.hpp"
#include "util/text.hpp"

namespace plansat::pddl {
namespace {

class EffectReader {
public:
    EffectReader(ReaderState& state, Scope& scope, Action& action, std::vector<NumberLiteral>& costs)
        : state_(state), scope_(scope), action_(action), costs_(costs) {}

    void read_effect(Expr expr) {
        const std::string_view head = expr.get_head();
        if (head == "and" || (expr.is_list() && expr.get_items().empty())) {
            for (const Expr part : expr.get_arguments()) read_effect(part);
        } else if (head == "not") {
            if (state_.check_argument_count(expr, 1, "one atom"))
                read_literal(expr.get_arguments().front(), true);
        } else if (head == "forall") {
            read_forall(expr);
        } else if (head == "when") {
            read_when(expr);
        } else if (head == "increase" && !scope_.is_atom(expr)) {
            read_increase(expr);
        } else {
            read_literal(expr, false);
        }
    }

private:
    void read_literal(Expr expr, bool deletes) {
        if (const std::string_view word = expr.get_head(); is_connective(word)) {
            return state_.report_error(
                expr, deletes ? std::format("an effect can negate only an atom, not '{}'", word)
                              : std::format("'{}' belongs in a condition, not in an effect", word));
        }
        Effect effect{bound_, {}, {}, deletes, expr.get_position()};
        if (!scope_.read_atom(expr, effect.atom)) return;
        if (state_.task.predicates[effect.atom.predicate].stratum) {
            state_.report_error(expr, std::format("an action cannot change the derived predicate {}",
                                                  quote_text(expr.get_head())));
        }
        effect.condition = conditions_.size() == 1
                               ? conditions_.front()
                               : Formula{.parts = conditions_, .position = expr.get_position()};
        check_limits(200);
        push_checked(action_.effects, std::move(effect));
    }

    void read_forall(Expr expr) {
        if (!state_.check_argument_count(expr, 2, "a list of variables and one effect")) return;
        record_feature_use(state_, Feature::ConditionalEffects, expr);
        ExprRange arguments = expr.get_arguments();
        const std::vector<VariableId> variables = scope_.bind_variable_list(arguments.take_front());
        bound_.append_range(variables);
        read_effect(arguments.take_front());
        bound_.resize(bound_.size() - variables.size());
        scope_.unbind_variables(variables.size());
    }

    void read_when(Expr expr) {
        if (!state_.check_argument_count(expr, 2, "a condition and one effect")) return;
        record_feature_use(state_, Feature::ConditionalEffects, expr);
        ExprRange arguments = expr.get_arguments();
        conditions_.push_back(scope_.read_formula(arguments.take_front()));
        read_effect(arguments.take_front());
        conditions_.pop_back();
    }

    void read_increase(Expr expr) {
        if (!state_.check_argument_count(expr, 2, "a function and an amount")) return;
        ExprRange arguments = expr.get_arguments();
        const Expr target = arguments.take_front();
        if (!is_total_cost(state_, target)) {
            if (target.is_list() && !scope_.read_function_term(target)) return;
            return state_.report_unsupported(
                expr, std::format("numeric planning ('increase' of {})",
                                  quote_text(target.is_list() ? target.get_head() : target.get_text())));
        }
        if (!bound_.empty() || !conditions_.empty()) {
            return state_.report_unsupported(expr,
                                             "a conditional cost ('increase' under 'when' or 'forall')");
        }
        record_feature_use(state_, Feature::ActionCosts, expr);
        if (!state_.first_cost_position) state_.first_cost_position = expr.get_position();
        read_amount(arguments.take_front());
    }

    void read_amount(Expr amount) {
        if (is_total_cost(state_, amount)) {
            state_.report_unsupported(amount, "numeric planning (a cost that depends on 'total-cost')");
        } else if (amount.get_head() == "+") {
            for (const Expr part : amount.get_arguments()) read_amount(part);
        } else if (amount.is_word() && !state_.functions[amount.get_symbol()].is_valid()) {
            if (const auto number = state_.read_number(amount)) costs_.push_back(*number);
        } else if (std::optional<CostTerm> term = scope_.read_function_term(amount)) {
            action_.cost_terms.push_back(std::move(*term));
        }
    }

    ReaderState& state_;
    Scope& scope_;
    Action& action_;
    std::vector<NumberLiteral>& costs_;
    std::vector<VariableId> bound_;
    std::vector<Formula> conditions_;
};

constexpr std::array<std::string_view, 3> field_names{":parameters", ":precondition", ":effect"};
/// In the order of `field_names`.
using ActionFields = std::array<std::optional<Expr>, field_names.size()>;

void report_unknown_field(ReaderState& state, Expr key) {
    state.report_error(key,
                       std::format("expected ':parameters', ':precondition' or ':effect', but found {}{}",
                                   key.get_quoted_text(),
                                   key.is_list() ? "; several parts need an '(and ...)' around them"
                                                 : suggest_correction(key.get_text(), field_names)));
}

/// Returns nothing after an unsupported field: it may bind variables that the other fields use.
std::optional<ActionFields> read_fields(ReaderState& state, ExprRange items) {
    ActionFields fields;
    const auto is_at_value = [&] { return !items.empty() && !items.front().get_text().starts_with(':'); };
    while (!items.empty()) {
        const Expr key = items.take_front();
        const auto index =
            static_cast<std::size_t>(std::ranges::find(field_names, key.get_text()) - field_names.begin());
        if (index == field_names.size()) {
            if (const std::string feature = describe_unsupported_feature(key.get_text()); !feature.empty()) {
                state.report_unsupported(key, feature);
                return std::nullopt;
            }
            report_unknown_field(state, key);
            while (is_at_value()) items.take_front();
        } else if (!is_at_value()) {
            state.report_error(
                key, std::format("{} has no value; write '()' for an empty one", key.get_quoted_text()));
        } else {
            if (fields[index])
                state.report_error(key, std::format("the action has a second {}", key.get_quoted_text()));
            fields[index] = items.take_front();
        }
    }
    return fields;
}

}  // namespace

void read_action(ReaderState& state, Expr section) {
    ExprRange items = section.get_arguments();
    if (items.empty() || items.front().is_list() || items.front().is_variable() ||
        items.front().get_text().starts_with(':')) {
        return state.report_error(section, "the action has no name");
    }
    const Expr name = items.take_front();
    if (state.actions[name.get_symbol()].is_valid()) {
        state.report_warning(name,
                             std::format("two actions are named {}; keeping both", name.get_quoted_text()));
    }
    const std::optional<ActionFields> fields = read_fields(state, items);
    if (!fields) return;
    const auto& [parameters, precondition, effect] = *fields;

    Action action;
    action.name = name.get_text();
    action.position = action.precondition.position = name.get_position();
    Scope scope(state, action.variables);
    if (parameters) action.parameter_count = scope.bind_variable_list(*parameters).size();
    if (precondition) action.precondition = scope.read_formula(*precondition);
    std::vector<NumberLiteral> costs;
    if (effect) EffectReader(state, scope, action, costs).read_effect(*effect);
    push_checked(state.action_costs, std::move(costs));
    reserve_extra(state.task.actions);
    state.actions.set(name.get_symbol(), state.task.actions.add(std::move(action)));
}

}  // namespace plansat::pddl
