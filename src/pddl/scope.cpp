#include "pddl/scope.hpp"

#include <cassert>
#include <format>

#include "pddl/requirements.hpp"
#include "pddl/types.hpp"
#include "util/suggestion.hpp"
#include "util/text.hpp"

namespace plansat::pddl {
namespace {

Formula make_negation(Formula formula, Position position) {
    Formula result{.kind = Formula::Kind::Not, .position = position};
    result.parts.push_back(std::move(formula));
    return result;
}

}  // namespace

std::vector<VariableId> Scope::bind_variables(ExprRange declarations) {
    std::vector<VariableId> bound;
    const VariableId first(variables_.size());
    for (const TypedName& typed_name : read_typed_names(state_, declarations, NameKind::Variable)) {
        const std::string_view name = state_.symbols[typed_name.name];
        const VariableId outer_variable = state_.variables[typed_name.name];
        if (outer_variable.is_valid() && outer_variable >= first) {
            state_.report_error(typed_name.expr,
                                std::format("the variable {} is declared twice", quote_text(name)));
        }

        bound.push_back(variables_.add({std::string(name), typed_name.type}));
        state_.variables.set(typed_name.name, bound.back());
        shadowed_.push_back({typed_name.name, outer_variable});
    }
    return bound;
}

std::vector<VariableId> Scope::bind_variable_list(Expr list) {
    if (list.is_word()) state_.report_unexpected(list, "variables in parentheses");
    return bind_variables(list.get_items());
}

void Scope::unbind_variables(std::size_t count) {
    assert(count <= shadowed_.size());
    // The destructor calls this. Each name is in the table already, so `set` neither allocates nor throws.
    for (; count > 0; --count) {
        state_.variables.set(shadowed_.back().name, shadowed_.back().outer_variable);
        shadowed_.pop_back();
    }
}

Formula Scope::read_formula(Expr expr) {
    using Kind = Formula::Kind;
    const std::string_view head = expr.get_head();
    if (head == "and" || (expr.is_list() && expr.get_items().empty())) return read_junction(expr, Kind::And);
    if (head == "or") return read_junction(expr, Kind::Or);
    if (head == "not") return read_negation(expr);
    if (head == "imply") return read_implication(expr);
    if (head == "exists") return read_quantifier(expr, Kind::Exists);
    if (head == "forall") return read_quantifier(expr, Kind::Forall);
    if (head == "=") return read_equality(expr);
    Formula formula{.position = expr.get_position()};
    if (head == "when") {
        state_.report_error(expr, "'when' belongs in an effect; a condition uses 'imply'");
    } else if (read_atom(expr, formula.atom)) {
        formula.kind = Kind::Atom;
    }
    return formula;
}

Formula Scope::read_junction(Expr expr, Formula::Kind kind) {
    if (kind == Formula::Kind::Or) record_feature_use(state_, Feature::Disjunction, expr);
    Formula formula{.kind = kind, .position = expr.get_position()};
    formula.parts.reserve(expr.get_arguments().size());
    for (const Expr part : expr.get_arguments()) formula.parts.push_back(read_formula(part));
    return formula;
}

Formula Scope::read_negation(Expr expr) {
    if (!state_.check_argument_count(expr, 1, "one formula")) return {};
    const Expr part = expr.get_arguments().front();
    if (part.get_head() != "=") record_feature_use(state_, Feature::Negation, expr);
    return make_negation(read_formula(part), expr.get_position());
}

Formula Scope::read_implication(Expr expr) {
    if (!state_.check_argument_count(expr, 2, "two formulas")) return {};
    Formula formula = read_junction(expr, Formula::Kind::Or);
    formula.parts[0] =
        make_negation(std::move(formula.parts[0]), expr.get_arguments().front().get_position());
    return formula;
}

Formula Scope::read_quantifier(Expr expr, Formula::Kind kind) {
    if (!state_.check_argument_count(expr, 2, "a list of variables and one formula")) return {};
    record_feature_use(state_, kind == Formula::Kind::Exists ? Feature::Exists : Feature::Forall, expr);
    ExprRange arguments = expr.get_arguments();
    Formula formula{
        .kind = kind, .bound = bind_variable_list(arguments.take_front()), .position = expr.get_position()};
    formula.parts.push_back(read_formula(arguments.take_front()));
    unbind_variables(formula.bound.size());
    return formula;
}

Formula Scope::read_equality(Expr expr) {
    for (const Expr side : expr.get_arguments()) {
        const bool is_function =
            !side.get_head().empty() && state_.functions[side.get_items().front().get_symbol()].is_valid();
        if (is_function || (is_number(side.get_text()) && !state_.objects[side.get_symbol()].is_valid())) {
            state_.report_unsupported(expr, "numeric planning ('=' on numbers)");
            return {};
        }
    }
    record_feature_use(state_, Feature::Equality, expr);
    Formula formula{.kind = Formula::Kind::Equal, .position = expr.get_position()};
    return read_terms(expr, 2, "predicate", formula.atom.terms) ? formula : Formula{};
}

bool Scope::is_atom(Expr expr) const {
    return !expr.get_head().empty() && state_.predicates[expr.get_items().front().get_symbol()].is_valid() &&
           expr.get_arguments().has_only_words();
}

bool Scope::read_atom(Expr expr, Atom& atom) {
    if (expr.get_head().empty()) {
        state_.report_unexpected(expr, "an atom such as '(on a b)'");
        return false;
    }
    const Expr name = expr.get_items().front();
    atom.predicate = state_.predicates[name.get_symbol()];
    if (!is_atom(expr)) {
        const std::string feature = describe_unsupported_feature(name.get_text());
        if (!feature.empty() && !expr.get_arguments().has_only_words()) {
            state_.report_unsupported(expr, feature);
            return false;
        }
    }
    if (!atom.predicate.is_valid()) {
        state_.report_undeclared("predicate", name.get_symbol(), name, state_.task.predicates);
        for (const Expr argument : expr.get_arguments()) {
            if (argument.is_word()) read_term(argument);
        }
        return false;
    }
    const std::size_t arity = state_.task.predicates[atom.predicate].parameters.size();
    if (!read_terms(expr, arity, "predicate", atom.terms)) return false;
    check_types(expr, atom);
    return true;
}

std::optional<CostTerm> Scope::read_function_term(Expr expr) {
    // A function without arguments needs no parentheses.
    if (expr.get_head().empty() && !state_.functions[expr.get_symbol()].is_valid()) {
        state_.report_unexpected(expr, "a function such as '(distance a b)'");
        return std::nullopt;
    }
    const Expr name = expr.is_word() ? expr : expr.get_items().front();
    CostTerm term{state_.functions[name.get_symbol()], {}};
    if (term.function.is_valid()) {
        if (read_terms(expr, state_.task.functions[term.function].arity, "function", term.terms)) return term;
    } else if (const std::string feature = describe_unsupported_feature(name.get_text()); !feature.empty()) {
        state_.report_unsupported(expr, feature);
    } else {
        state_.report_undeclared("function", name.get_symbol(), name, state_.task.functions);
    }
    return std::nullopt;
}

bool Scope::read_terms(Expr list, std::size_t arity, std::string_view kind, std::vector<Term>& terms) {
    terms.clear();
    terms.reserve(arity);
    std::size_t count = 0;
    for (const Expr argument : list.get_arguments()) {
        ++count;
        if (const std::optional<Term> term = read_term(argument)) terms.push_back(*term);
    }
    if (count != arity) {
        state_.report_error(list, std::format("the {} {} takes {}, but has {}", kind,
                                              quote_text(list.is_word() ? list.get_text() : list.get_head()),
                                              format_count(arity, "argument"), count));
    }
    return count == arity && terms.size() == arity;
}

std::optional<Term> Scope::read_term(Expr expr) {
    if (const ObjectId object = state_.objects[expr.get_symbol()]; object.is_valid()) {
        const Source* const declaring_source = state_.task.objects[object].position.source;
        if (declaring_source != expr.get_position().source &&
            declaring_source != state_.task.sources.front().get()) {
            state_.report_warning(
                expr, std::format("{} is no constant of the domain; assuming the problem's object",
                                  expr.get_quoted_text()));
        }
        return Term{.object = object};
    }
    if (const VariableId variable = state_.variables[expr.get_symbol()]; variable.is_valid()) {
        return Term{.variable = variable};
    }
    if (may_be_problem_object(expr)) return Term{.object = declare_problem_object(expr)};
    report_unknown_term(expr);
    return std::nullopt;
}

bool Scope::may_be_problem_object(Expr word) const {
    if (state_.has_problem || word.is_list() || word.is_variable()) return false;
    if (word.get_text().starts_with(':') || word.get_text().starts_with('-')) return false;
    return !state_.variables[state_.symbols.find(std::format("?{}", word.get_text()))].is_valid();
}

ObjectId Scope::declare_problem_object(Expr word) {
    state_.report_warning(
        word, std::format("{} is no constant of the domain; assuming that the problem declares it",
                          word.get_quoted_text()));
    const ObjectId object = state_.task.objects.add({std::string(word.get_text()), word.get_position()});
    state_.objects.set(word.get_symbol(), object);
    state_.object_types.emplace_back();
    return object;
}

void Scope::report_unknown_term(Expr word) {
    if (word.is_list()) return state_.report_unexpected(word, "an object or a variable");
    if (state_.reporter.is_full(Severity::Error)) return;
    if (word.is_variable()) {
        Suggestion suggestion(word.get_text());
        for (const ShadowedBinding& shadowed : shadowed_) suggestion.consider(state_.symbols[shadowed.name]);
        return state_.report_error(
            word, std::format("undeclared variable {}: no parameter or quantifier binds it{}",
                              word.get_quoted_text(), suggestion.get_hint()));
    }
    const std::string as_variable = std::format("?{}", word.get_text());
    if (state_.variables[state_.symbols.find(as_variable)].is_valid()) {
        return state_.report_error(word, std::format("undeclared object {}; did you mean {}?",
                                                     word.get_quoted_text(), quote_text(as_variable)));
    }
    state_.report_undeclared("object", word.get_symbol(), word, state_.task.objects);
}

void Scope::check_types(Expr expr, const Atom& atom) {
    const Predicate& predicate = state_.task.predicates[atom.predicate];
    assert(atom.terms.size() == predicate.parameters.size());
    ExprRange arguments = expr.get_arguments();
    for (std::size_t i = 0; i < atom.terms.size(); ++i) {
        const Expr argument = arguments.take_front();
        const Term term = atom.terms[i];
        const TypeId expected_type = predicate.parameters[i];
        const TypeId type =
            term.object.is_valid() ? state_.object_types[term.object] : variables_[term.variable].type;
        if (is_subtype(state_, type, expected_type) ||
            (term.variable.is_valid() && is_subtype(state_, expected_type, type)))
            continue;
        state_.report_warning(
            argument,
            std::format("{} has the type {}, but argument {} of {} is declared as {}; "
                        "keeping the atom as written",
                        argument.get_quoted_text(), quote_text(state_.task.types[type].name), i + 1,
                        quote_text(predicate.name), quote_text(state_.task.types[expected_type].name)));
    }
}

}  // namespace plansat::pddl
