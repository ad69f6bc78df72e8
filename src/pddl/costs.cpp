// The metric, and the scaling of all costs of a task to integers.
#include "pddl/costs.hpp"

#include <algorithm>
#include <cassert>
#include <format>
#include <utility>

#include "pddl/sections.hpp"
#include "util/bitset.hpp"
#include "util/checked_growth.hpp"
#include "util/text.hpp"

namespace plansat::pddl {
namespace {

/// The name of a function without arguments, whose parentheses are optional; empty for any other expression.
std::string_view get_nullary_function_name(Expr expr) {
    if (expr.is_word()) return expr.get_text();
    return expr.get_arguments().empty() ? expr.get_head() : std::string_view();
}

Bitset find_cost_functions(const LiftedTask& task) {
    Bitset used(task.functions.size());
    for (const Action& action : task.actions) {
        for (const CostTerm& term : action.cost_terms) used.set(term.function.index());
    }
    return used;
}

/// Reports negative costs, and returns the maximum decimal count of `costs`.
int check_costs(ReaderState& state, std::span<const NumberLiteral> costs, const std::string& owner) {
    int decimals = 0;
    for (const NumberLiteral& cost : costs) {
        check_limits(5);
        decimals = std::max(decimals, cost.value.decimals);
        if (cost.value.digits >= 0) continue;
        state.reporter.error(cost.position, std::format("{} has the negative cost {}", quote_text(owner),
                                                        format_cost(cost.value.digits, cost.value.decimals)));
    }
    return decimals;
}

void add_scaled_cost(ReaderState& state, Cost& sum, const NumberLiteral& cost) {
    check_limits();
    const int decimals = state.task.cost_decimals;
    const std::optional<Cost> scaled = cost.value.scale_to(decimals);
    if (scaled && !__builtin_add_overflow(sum, *scaled, &sum)) return;
    state.reporter.error(cost.position,
                         std::format("this cost, with the {} that the task needs, exceeds the "
                                     "limit of 128 bits",
                                     format_count(static_cast<std::size_t>(decimals), "decimal")));
}

}  // namespace

bool is_total_cost(ReaderState& state, Expr expr) {
    if (get_nullary_function_name(expr) != total_cost) return false;
    const Symbol name = state.symbols.intern(total_cost);
    if (!state.functions[name].is_valid()) {
        state.report_warning(
            expr, "'total-cost' is not declared in ':functions'; assuming that it is the plan's cost");
        state.functions.set(name, state.task.functions.add({std::string(total_cost), 0, {}, {}}));
        state.function_values.emplace_back();
    }
    return true;
}

void read_metric(ReaderState& state, Expr section) {
    if (std::exchange(state.has_metric, true))
        return state.report_error(section, "the problem has a second ':metric'");
    if (!state.check_argument_count(section, 2, "'minimize' and an expression")) return;
    ExprRange arguments = section.get_arguments();
    const Expr direction = arguments.take_front();
    const Expr measure = arguments.take_front();
    const std::string_view name = get_nullary_function_name(measure);
    if (direction.get_text() == "maximize") {
        state.report_unsupported(direction, "a numeric metric with 'maximize'");
    } else if (direction.get_text() != "minimize") {
        state.report_error(direction,
                           std::format("expected 'minimize', but found {}", direction.get_quoted_text()));
    } else if (is_total_cost(state, measure)) {
        state.minimizes_cost = true;
    } else if (name == "total-time") {
        state.report_warning(
            measure, "the metric 'total-time' on a classical task: assuming that every action costs 1");
    } else if (name.empty() || state.functions[state.symbols.find(name)].is_valid()) {
        state.report_unsupported(measure, "a numeric metric other than '(total-cost)'");
    } else {
        state.report_undeclared("function", state.symbols.find(name), measure, state.task.functions);
    }
}

void assign_costs(ReaderState& state) {
    LiftedTask& task = state.task;
    const Bitset used = find_cost_functions(task);
    int decimals = 0;
    for (const ActionId action : task.actions.get_ids()) {
        decimals =
            std::max(decimals, check_costs(state, state.action_costs[action], task.actions[action].name));
    }
    for (const FunctionId id : task.functions.get_ids()) {
        if (used.test(id.index())) {
            decimals =
                std::max(decimals, check_costs(state, state.function_values[id], task.functions[id].name));
            continue;
        }
        task.functions[id].arguments = {};
        state.function_values[id].clear();
    }
    task.minimizes_cost = state.minimizes_cost;
    if (!task.minimizes_cost) {
        for (Action& action : task.actions) action.fixed_cost = 1;
        for (Function& function : task.functions) extend_checked(function.values, function.arguments.size());
        return;
    }
    task.cost_decimals = decimals;
    for (const ActionId action : task.actions.get_ids()) {
        for (const NumberLiteral& cost : state.action_costs[action])
            add_scaled_cost(state, task.actions[action].fixed_cost, cost);
    }
    for (const FunctionId id : task.functions.get_ids()) {
        assert(state.function_values[id].size() == task.functions[id].arguments.size());
        reserve_extra(task.functions[id].values, state.function_values[id].size());
        for (const NumberLiteral& value : state.function_values[id]) {
            add_scaled_cost(state, task.functions[id].values.emplace_back(), value);
        }
    }
}

}  // namespace plansat::pddl
