#include "task/task.hpp"

#include <algorithm>
#include <cassert>

namespace plansat {

OpId Task::add_operator(Operator op, std::span<const Literal> precondition, std::span<const Literal> effect) {
    assert(std::ranges::is_sorted(precondition) && std::ranges::is_sorted(effect));
    preconditions.add(precondition);
    effects.add(effect);
    conditional_effects_end.add(static_cast<std::uint32_t>(conditional_effects.size()));
    return operators.add(op);
}

void Task::add_conditional_effect(std::span<const Literal> condition, Literal result) {
    assert(!operators.empty() && std::ranges::is_sorted(condition));
    effect_conditions.add(condition);
    conditional_effects.add({OpId(operators.size() - 1), result});
    ++conditional_effects_end.back();
}

void Task::add_axiom(Axiom axiom, std::span<const Literal> body) {
    assert(std::ranges::is_sorted(body));
    assert(axioms.empty() || axioms.back().stratum <= axiom.stratum);
    axioms.add(axiom);
    axiom_bodies.add(body);
}

bool Task::has_unit_costs() const {
    const Cost unit_cost = get_unit_cost(cost_decimals);
    return std::ranges::all_of(operators, [&](const Operator& op) { return op.cost == unit_cost; });
}

std::string Task::get_text(FactId fact) const {
    const std::string words = names->get_text(facts[fact].name);
    return names->facts_in_parentheses ? '(' + words + ')' : words;
}

std::string Task::get_text(Literal literal) const {
    return literal.is_positive() ? get_text(literal.get_fact())
                                 : "(not " + get_text(literal.get_fact()) + ')';
}

std::string Task::get_text(OpId op) const { return '(' + names->get_text(operators[op].name) + ')'; }

}  // namespace plansat
