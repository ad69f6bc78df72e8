#include "formats/sas_view.hpp"

#include <algorithm>
#include <cassert>

#include "util/context.hpp"

namespace plansat {
namespace {

std::optional<std::uint32_t> find_assigned_value(std::span<const Assignment> sorted, VarId variable) {
    const auto found = std::ranges::lower_bound(sorted, Assignment{variable, 0});
    return found != sorted.end() && found->variable == variable ? std::optional(found->value) : std::nullopt;
}

}  // namespace

SasView::SasView(const Task& task, const Variables& variables)
    : task_(task), variables_(variables), fact_assignments_(variables.fact_assignments) {
    assert(variables.fact_assignments.size() == task.facts.size());
    for (const FactId fact : task.facts.get_ids()) {
        if (!task.is_derived(fact)) continue;
        fact_assignments_[fact] = {VarId(variables.size() + derived_.size()), 0};
        derived_.push_back(fact);
    }
}

std::span<const FactId> SasView::get_facts(VarId variable) const {
    if (variable.index() < variables_.size()) return variables_.facts[variable];
    return std::span(derived_).subspan(variable.index() - variables_.size(), 1);
}

std::uint32_t SasView::get_domain_size(VarId variable) const {
    return variable.index() < variables_.size() ? variables_.get_domain_size(variable) : 2;
}

std::uint32_t SasView::get_value(const State& state, VarId variable) const {
    const std::span<const FactId> values = get_facts(variable);
    const auto value = std::ranges::find_if(values, [&](FactId fact) { return state.holds(fact); });
    return static_cast<std::uint32_t>(value - values.begin());
}

std::string SasView::get_text(Assignment assignment) const {
    const std::span<const FactId> values = get_facts(assignment.variable);
    if (assignment.value < values.size()) return task_.get_text(values[assignment.value]);
    return values.size() == 1 ? task_.get_text(make_negative(values.front())) : "none of these";
}

Assignment SasView::to_assignment(Literal literal) const {
    const Assignment value = fact_assignments_[literal.get_fact()];
    if (literal.is_positive()) return value;
    return {value.variable, static_cast<std::uint32_t>(get_facts(value.variable).size())};
}

std::optional<std::vector<Assignment>> SasView::to_assignments(std::span<const Literal> literals) const {
    check_limits(50 + 20 * std::ssize(literals));
    std::vector<Assignment> result;
    result.reserve(literals.size());
    for (const Literal literal : literals) result.push_back(to_assignment(literal));
    std::ranges::sort(result);
    const auto has_same_variable = [](Assignment a, Assignment b) { return a.variable == b.variable; };
    if (std::ranges::adjacent_find(result, has_same_variable) != result.end()) return std::nullopt;
    return result;
}

void SasView::add_effect(Literal result, std::span<const Literal> condition,
                         std::span<const Assignment> precondition, std::vector<SasEffect>& effects) const {
    const std::optional<std::vector<Assignment>> required = to_assignments(condition);
    if (!required) return;
    const auto [variable, after] = to_assignment(result);
    SasEffect effect{variable, find_assigned_value(precondition, variable), after};
    for (const Assignment assignment : *required) {
        const std::optional<std::uint32_t> known = find_assigned_value(precondition, assignment.variable);
        if (known && known != assignment.value) return;
        if (!known) effect.conditions.push_back(assignment);
    }
    // Deleting a value that the variable does not have is a no-op.
    const std::optional<std::uint32_t> current =
        effect.old_value ? effect.old_value : find_assigned_value(*required, variable);
    if (!result.is_positive() && current && current != fact_assignments_[result.get_fact()].value) return;
    effects.push_back(std::move(effect));
}

/// Puts each variable's deletes before its adds, and drops those that an add always overrides.
void SasView::resolve_conflicts(std::vector<SasEffect>& effects) const {
    std::ranges::stable_sort(effects, [&](const SasEffect& a, const SasEffect& b) {
        return std::pair(a.variable, !is_delete(a)) < std::pair(b.variable, !is_delete(b));
    });
    const auto is_overridden = [&](auto effect) {
        check_limits(effects.end() - effect);
        for (auto later = effect + 1; later != effects.end() && later->variable == effect->variable;
             ++later) {
            if (std::ranges::includes(effect->conditions, later->conditions)) return true;
        }
        return false;
    };
    std::vector<SasEffect> kept;
    kept.reserve(effects.size());
    for (auto effect = effects.begin(); effect != effects.end(); ++effect) {
        if (!is_delete(*effect) || !is_overridden(effect)) kept.push_back(std::move(*effect));
    }
    effects = std::move(kept);
}

std::optional<SasOperator> SasView::build_operator(OpId op) const {
    std::optional<std::vector<Assignment>> precondition = to_assignments(task_.preconditions[op]);
    if (!precondition) return std::nullopt;
    std::vector<SasEffect> effects;
    effects.reserve(task_.effects[op].size());
    for (const Literal literal : task_.effects[op]) add_effect(literal, {}, *precondition, effects);
    for (const EffectId effect : task_.get_conditional_effects(op)) {
        add_effect(task_.conditional_effects[effect].result, task_.effect_conditions[effect], *precondition,
                   effects);
    }
    resolve_conflicts(effects);
    if (effects.empty()) return std::nullopt;
    std::erase_if(*precondition, [&](Assignment assignment) {
        return std::ranges::any_of(
            effects, [&](const SasEffect& effect) { return effect.variable == assignment.variable; });
    });
    return SasOperator{std::move(*precondition), std::move(effects)};
}

}  // namespace plansat
