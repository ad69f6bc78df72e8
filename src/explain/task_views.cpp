#include "explain/task_views.hpp"

#include <cmath>
#include <format>
#include <ranges>

#include "analysis/variables.hpp"
#include "explain/messages.hpp"
#include "formats/sas_view.hpp"
#include "util/context.hpp"
#include "util/text.hpp"

namespace plansat::explanation {
namespace {

/// A double holds whole numbers of this many digits exactly.
constexpr double exact_digits = 15;

bool matches_filter(const Task& task, OpId op, const Filter& filter) {
    return !filter.name || to_lower(format_operator(task, op)).contains(to_lower(*filter.name));
}

std::string format_conjunction(const Task& task, std::span<const Literal> literals) {
    return literals.empty() ? "true" : std::format("{}", join(format_literals(task, literals), " & "));
}

Entry describe_strips_operator(const Task& task, OpId op) {
    Entry entry{format_operator(task, op)};
    std::vector<std::string> adds;
    std::vector<std::string> deletes;
    for (const Literal effect : task.effects[op]) {
        (effect.is_positive() ? adds : deletes).push_back(task.get_text(effect.get_fact()));
    }
    for (const EffectId effect : task.get_conditional_effects(op)) {
        const Literal result = task.conditional_effects[effect].result;
        (result.is_positive() ? adds : deletes)
            .push_back(task.get_text(result.get_fact()) + " if " +
                       format_conjunction(task, task.effect_conditions[effect]));
    }
    entry.add("pre", format_literals(task, task.preconditions[op]));
    entry.add("add", std::move(adds));
    entry.add("del", std::move(deletes));
    if (!task.has_unit_costs()) entry.add("cost", {format_cost(task.operators[op].cost, task.cost_decimals)});
    return entry;
}

template <class T, class Name>
TruncatedList<NameList> name_groups(const JaggedArray<GroupId, T>& groups, std::size_t limit,
                                    const Name& name) {
    TruncatedList<NameList> result{.count = groups.size()};
    for (const GroupId group : IdRange<GroupId>(std::min(limit, groups.size()))) {
        NameList& names = result.items.emplace_back();
        for (const T member : groups[group]) names.add(name(member), limit * names_per_line);
    }
    return result;
}

std::string format_sas_variable(const Task& task, const SasView& view, VarId variable) {
    return std::format("{}{}", task.is_derived(view.get_facts(variable).front()) ? "derived" : "v",
                       variable.index());
}

Entry describe_sas_operator(const Task& task, const SasView& view, OpId op, const SasOperator& sas) {
    const auto text = [&](Assignment assignment) {
        return std::format("{} = {}", format_sas_variable(task, view, assignment.variable),
                           view.get_text(assignment));
    };
    std::vector prevail(std::from_range, std::views::transform(sas.prevail, text));
    std::vector<std::string> preconditions;
    std::vector<std::string> effects;
    for (const SasEffect& effect : sas.effects) {
        if (effect.old_value) preconditions.push_back(text({effect.variable, *effect.old_value}));
        std::string& result = effects.emplace_back(text({effect.variable, effect.new_value}));
        for (const Assignment& assignment : effect.conditions) {
            result += (&assignment == effect.conditions.data() ? " if " : " & ") + text(assignment);
        }
    }
    preconditions.erase(std::unique(preconditions.begin(), preconditions.end()), preconditions.end());
    Entry entry{format_operator(task, op)};
    entry.add("prevail", std::move(prevail));
    entry.add("pre", std::move(preconditions));
    entry.add("effect", std::move(effects));
    return entry;
}

std::string format_domain_product(const Variables& variables) {
    double product = 1;
    double digits = 0;
    for (const VarId variable : variables.get_ids()) {
        product *= variables.get_domain_size(variable);
        digits += std::log10(variables.get_domain_size(variable));
    }
    return digits < exact_digits ? std::format("{:.0f}", product) : std::format("about 10^{:.0f}", digits);
}

}  // namespace

ModelView build_model_view(const Task& task, const Options& options) {
    ModelView view;
    const std::size_t names = options.limit * names_per_line;
    for (const FactId fact : task.facts.get_ids()) {
        check_limits(200);
        (task.is_derived(fact) ? view.derived : view.propositions).add(task.get_text(fact), names);
        if (task.initial.holds(fact) && !task.is_derived(fact)) view.initial.add(task.get_text(fact), names);
    }
    for (const Literal goal : task.goal) view.goal.add(format_literal(task, goal), names);
    for (const OpId op : task.operators.get_ids()) {
        check_limits(200);
        if (!matches_filter(task, op, options.filter)) continue;
        view.operators.add(
            view.operators.count < options.limit ? describe_strips_operator(task, op) : Entry(),
            options.limit);
    }
    for (const AxiomId axiom : task.axioms.get_ids()) {
        check_limits(200);
        view.axioms.add(task.get_text(task.axioms[axiom].head) + " if " +
                            format_conjunction(task, task.axiom_bodies[axiom]),
                        options.limit);
    }
    view.proposition_mutexes =
        name_groups(task.mutex_groups, options.limit, [&](FactId fact) { return task.get_text(fact); });
    view.operator_mutexes =
        name_groups(task.operator_groups, options.limit, [&](OpId op) { return format_operator(task, op); });
    return view;
}

SasSummary build_sas_summary(const Task& task, const Options& options) {
    const Variables variables = find_variables(task, Grouping::Plain);
    const SasView view(task, variables);
    SasSummary summary{{.count = variables.size()}, format_domain_product(variables), {}};
    for (const VarId variable : IdRange<VarId>(std::min(options.limit, variables.size()))) {
        std::vector<std::string> values(view.get_domain_size(variable));
        for (std::uint32_t value = 0; value < values.size(); ++value) {
            values[value] = view.get_text({variable, value});
        }
        Entry& entry = summary.variables.items.emplace_back(Entry{format_sas_variable(task, view, variable)});
        entry.add("values", std::move(values));
    }
    for (const OpId op : task.operators.get_ids()) {
        check_limits(200);
        const std::optional<SasOperator> sas =
            matches_filter(task, op, options.filter) ? view.build_operator(op) : std::nullopt;
        if (!sas) continue;
        const bool is_listed = summary.operators.count < options.limit;
        summary.operators.add(is_listed ? describe_sas_operator(task, view, op, *sas) : Entry(),
                              options.limit);
    }
    return summary;
}

}  // namespace plansat::explanation
