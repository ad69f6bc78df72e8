#include "grounding/schema.hpp"

#include <algorithm>
#include <cassert>

#include "util/context.hpp"
#include "util/sorted.hpp"

namespace plansat::grounding {
namespace {

/// Each disjunct needs its own join. The omitted parts of a condition are still checked on the ground task.
constexpr std::size_t max_disjunct_count = 32;

Condition convert_formula(const pddl::Formula& formula, bool positive);

Condition convert_junction(const pddl::Formula& formula, Condition::Kind kind, bool positive) {
    Condition result{.kind = kind};
    result.parts.reserve(formula.parts.size());
    for (const pddl::Formula& operand : formula.parts) {
        Condition part = convert_formula(operand, positive);
        if (part.kind == kind) {
            std::move(part.parts.begin(), part.parts.end(), std::back_inserter(result.parts));
        } else {
            result.parts.push_back(std::move(part));
        }
    }
    if (result.parts.size() == 1) return std::move(result.parts.front());
    return result;
}

Condition convert_quantifier(const pddl::Formula& formula, Condition::Kind kind, bool positive) {
    assert(formula.parts.size() == 1);
    Condition body = convert_formula(formula.parts.front(), positive);
    Condition result{.kind = kind};
    if (body.kind == kind) {
        result = std::move(body);
    } else {
        result.parts.push_back(std::move(body));
    }
    result.bound.insert_range(result.bound.begin(), formula.bound);
    return result;
}

Condition convert_formula(const pddl::Formula& formula, bool positive) {
    check_limits();
    using From = pddl::Formula::Kind;
    using To = Condition::Kind;
    switch (formula.kind) {
        case From::Not: return convert_formula(formula.parts.front(), !positive);
        case From::And: return convert_junction(formula, positive ? To::And : To::Or, positive);
        case From::Or: return convert_junction(formula, positive ? To::Or : To::And, positive);
        case From::Exists: return convert_quantifier(formula, positive ? To::Exists : To::Forall, positive);
        case From::Forall: return convert_quantifier(formula, positive ? To::Forall : To::Exists, positive);
        case From::Atom:
        case From::Equal: break;
    }
    return {.kind = To::Literal, .literal = {&formula.atom, positive, formula.kind == From::Equal}};
}

void collect_free_variables(const Condition& condition, std::vector<VariableId>& variables) {
    check_limits(10);
    if (condition.kind == Condition::Kind::Literal) {
        for (const Term term : condition.literal.atom->terms) {
            if (term.variable.is_valid()) variables.push_back(term.variable);
        }
    }
    for (const Condition& part : condition.parts) collect_free_variables(part, variables);
    for (const VariableId variable : condition.bound) std::erase(variables, variable);
}

/// Whether `disjunct` can be false in the delete relaxation.
bool is_restrictive(const Disjunct& disjunct, const Database& database) {
    return std::ranges::any_of(disjunct.literals, [&](LiftedLiteral literal) {
        return literal.positive || is_rigid(literal, database);
    });
}

std::vector<Disjunct> cover_disjunction(const Condition& condition, const Database& database) {
    std::vector<Disjunct> result;
    for (const Condition& part : condition.parts) {
        for (Disjunct& disjunct : compute_covering_disjuncts(part, database)) {
            if (result.size() == max_disjunct_count || !is_restrictive(disjunct, database))
                return {{{}, {}, false}};
            result.push_back(std::move(disjunct));
        }
    }
    return result;
}

void extend_disjunct(Disjunct& base, const Disjunct& extension) {
    check_limits(50 + std::ssize(base.literals));
    base.literals.append_range(extension.literals);
    base.existentials.append_range(extension.existentials);
    base.is_exact = base.is_exact && extension.is_exact;
}

std::vector<Disjunct> cover_conjunction(const Condition& condition, const Database& database) {
    std::vector<Disjunct> result{{get_required_literals(condition), {}, true}};
    for (const Condition& part : condition.get_operands(Condition::Kind::And)) {
        if (part.kind == Condition::Kind::Literal) continue;
        std::vector<Disjunct> factors = compute_covering_disjuncts(part, database);
        if (result.size() * factors.size() > max_disjunct_count) factors = {{{}, {}, false}};
        std::vector<Disjunct> product;
        for (Disjunct& base : result) {
            for (std::size_t i = 0; i + 1 < factors.size(); ++i)
                extend_disjunct(product.emplace_back(base), factors[i]);
            if (!factors.empty()) extend_disjunct(product.emplace_back(std::move(base)), factors.back());
        }
        result = std::move(product);
    }
    return result;
}

bool is_same_formula(const pddl::Formula& left, const pddl::Formula& right) {
    check_limits(10);
    return left.kind == right.kind && left.atom == right.atom && left.bound == right.bound &&
           std::ranges::equal(left.parts, right.parts, is_same_formula);
}

void add_to_schema(const pddl::Effect& effect, ActionSchema& schema) {
    check_limits();
    if (effect.bound.empty() && is_same_formula(effect.condition, {})) {
        schema.unconditional_effects.push_back(&effect);
        return;
    }
    const pddl::Effect* last = schema.blocks.empty() ? nullptr : schema.blocks.back().effects.back();
    if (last == nullptr || last->bound != effect.bound ||
        !is_same_formula(last->condition, effect.condition)) {
        schema.blocks.push_back({effect.bound, to_negation_normal_form(effect.condition), {}});
    }
    schema.blocks.back().effects.push_back(&effect);
}

}  // namespace

Condition to_negation_normal_form(const pddl::Formula& formula) { return convert_formula(formula, true); }

std::vector<LiftedLiteral> get_required_literals(const Condition& condition) {
    std::vector<LiftedLiteral> result;
    result.reserve(condition.parts.size());
    for (const Condition& part : condition.get_operands(Condition::Kind::And)) {
        if (part.kind == Condition::Kind::Literal) result.push_back(part.literal);
    }
    return result;
}

std::vector<Term> get_free_variables(const Condition& condition) {
    std::vector<VariableId> variables;
    collect_free_variables(condition, variables);
    sort_unique(variables);
    std::vector<Term> result;
    result.reserve(variables.size());
    for (const VariableId variable : variables) result.push_back({.variable = variable});
    return result;
}

std::vector<Term> make_variable_terms(std::size_t count) {
    std::vector<Term> terms;
    terms.reserve(count);
    for (const VariableId variable : IdRange<VariableId>(count)) terms.push_back({.variable = variable});
    return terms;
}

std::vector<Disjunct> compute_covering_disjuncts(const Condition& condition, const Database& database) {
    switch (condition.kind) {
        case Condition::Kind::Literal:
        case Condition::Kind::And: return cover_conjunction(condition, database);
        case Condition::Kind::Or: return cover_disjunction(condition, database);
        case Condition::Kind::Forall: return {{{}, {}, false}};
        case Condition::Kind::Exists: break;
    }
    std::vector<Disjunct> result = compute_covering_disjuncts(condition.parts.front(), database);
    for (Disjunct& disjunct : result) extend_disjunct(disjunct, {{}, condition.bound, true});
    return result;
}

ActionSchemas make_schemas(const Database& database) {
    ActionSchemas schemas;
    schemas.reserve(database.get_lifted_task().actions.size());
    for (const pddl::Action& action : database.get_lifted_task().actions) {
        ActionSchema& schema = schemas.emplace_back();
        schema.action = &action;
        schema.precondition = to_negation_normal_form(action.precondition);
        schema.disjuncts = compute_covering_disjuncts(schema.precondition, database);
        for (const pddl::Effect& effect : action.effects) add_to_schema(effect, schema);
    }
    return schemas;
}

}  // namespace plansat::grounding
