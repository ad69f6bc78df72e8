#include "validation/lifted/evaluator.hpp"

#include <algorithm>
#include <array>
#include <cassert>

#include "util/context.hpp"

namespace plansat::lifted {

using pddl::Formula;

bool Evaluator::bind(pddl::VariableId variable, ObjectId object) {
    values_[variable] = object;
    const std::vector<ObjectId>& allowed = task_.types[variables_[variable].type].objects;
    return allowed.size() == task_.objects.size() || std::ranges::binary_search(allowed, object);
}

Tuple Evaluator::evaluate_terms(std::span<const pddl::Term> terms) {
    tuple_.clear();
    for (const pddl::Term term : terms) tuple_.push_back(get_value(term));
    return tuple_;
}

bool Evaluator::holds(const Formula& formula) {
    check_limits(20);
    const auto part_holds = [&](const Formula& part) { return holds(part); };
    switch (formula.kind) {
        case Formula::Kind::And: return std::ranges::all_of(formula.parts, part_holds);
        case Formula::Kind::Or: return std::ranges::any_of(formula.parts, part_holds);
        case Formula::Kind::Not: return !holds(formula.parts.front());
        case Formula::Kind::Exists: return has_witness(formula);
        case Formula::Kind::Forall: return !has_witness(formula);
        case Formula::Kind::Equal:
            return get_value(formula.atom.terms[0]) == get_value(formula.atom.terms[1]);
        case Formula::Kind::Atom: break;
    }
    return atoms_.holds(formula.atom.predicate, evaluate_terms(formula.atom.terms));
}

/// Searches for a witness of an `exists`, or a counterexample to a `forall`, and leaves the variables bound
/// to it.
bool Evaluator::has_witness(const Formula& quantifier) {
    const auto [entry, is_new] = witness_queries_.try_emplace(&quantifier);
    if (is_new)
        entry->second =
            plan_query(quantifier.bound, {quantifier.parts.data(), quantifier.kind == Formula::Kind::Exists});
    return run(entry->second, [] { return true; });
}

bool Evaluator::passes_tests(std::span<const SignedFormula> tests) {
    return std::ranges::all_of(tests, [&](SignedFormula test) { return holds(*test.formula) == test.value; });
}

bool Evaluator::run(const Query& query, const Visit& visit) {
    return std::ranges::any_of(query, [&](const Join& join) { return run(join, visit); });
}

bool Evaluator::run(const Join& join, const Visit& visit) {
    return passes_tests(join.tests) && run_levels(join.levels, visit);
}

bool Evaluator::run_from(const Join& join, Tuple first, const Visit& visit) {
    return match(join.levels.front(), first) && run_levels(std::span(join.levels).subspan(1), visit);
}

bool Evaluator::run_levels(std::span<const JoinLevel> levels, const Visit& visit) {
    check_limits(20);
    if (levels.empty()) return visit();
    const JoinLevel& level = levels.front();
    if (level.kind == JoinLevel::Kind::Scan) return scan(levels, visit);
    const auto continue_join = [&] {
        return passes_tests(level.tests) && run_levels(levels.subspan(1), visit);
    };
    if (level.kind == JoinLevel::Kind::Copy)
        return bind(level.variable, get_value(level.source)) && continue_join();
    const std::vector<ObjectId>& objects = task_.types[variables_[level.variable].type].objects;
    return std::ranges::any_of(objects, [&](ObjectId object) {
        values_[level.variable] = object;
        return continue_join();
    });
}

bool Evaluator::scan(std::span<const JoinLevel> levels, const Visit& visit) {
    const JoinLevel& level = levels.front();
    const PredicateId predicate = level.atom->predicate;
    const std::vector<TupleId>* shortest = nullptr;
    for (const std::size_t i : level.bound_arguments) {
        const std::vector<TupleId>& rows =
            atoms_.get_rows_with(predicate, i, get_value(level.atom->terms[i]));
        if (shortest == nullptr || rows.size() < shortest->size()) shortest = &rows;
    }
    // By index, since an axiom adds rows to the lists that it reads.
    const IdVector<TupleId, Tuple>& tuples = atoms_.get_rows(predicate);
    const std::size_t count = shortest != nullptr ? shortest->size() : tuples.size();
    for (std::size_t i = 0; i < count; ++i) {
        check_limits(5);
        const TupleId row = shortest != nullptr ? (*shortest)[i] : TupleId(i);
        if (atoms_.holds(predicate, row) && match(level, tuples[row]) && run_levels(levels.subspan(1), visit))
            return true;
    }
    return false;
}

bool Evaluator::match(const JoinLevel& level, Tuple tuple) {
    assert(level.kind == JoinLevel::Kind::Scan && tuple.size() == level.atom->terms.size());
    for (std::size_t i = 0; i < tuple.size(); ++i) {
        const pddl::Term term = level.atom->terms[i];
        if (!(level.binds.test(i) ? bind(term.variable, tuple[i]) : get_value(term) == tuple[i]))
            return false;
    }
    return passes_tests(level.tests);
}

std::string Evaluator::explain_failure(const Formula& formula) {
    if (formula.kind == Formula::Kind::Forall && has_witness(formula))
        return explain_failure(formula.parts.front());
    if (formula.kind == Formula::Kind::And) {
        for (const Formula& part : formula.parts) {
            if (!holds(part)) return explain_failure(part);
        }
    }
    std::string text;
    append_formula(formula, text);
    return text;
}

void Evaluator::append_formula(const Formula& formula, std::string& text) {
    constexpr std::array<const char*, 7> keywords{"and", "or", "not", "exists", "forall", "", "="};
    text += '(';
    text += formula.kind == Formula::Kind::Atom ? task_.predicates[formula.atom.predicate].name
                                                : keywords[static_cast<std::size_t>(formula.kind)];
    for (const pddl::VariableId variable : formula.bound) {
        values_[variable] = ObjectId();
        text.append(variable == formula.bound.front() ? " (" : " ").append(variables_[variable].name);
        text.append(" - ").append(task_.types[variables_[variable].type].name);
        if (variable == formula.bound.back()) text += ')';
    }
    for (const pddl::Term term : formula.atom.terms) {
        text += ' ';
        text +=
            get_value(term).is_valid() ? task_.objects[get_value(term)].name : variables_[term.variable].name;
    }
    for (const Formula& part : formula.parts) append_formula(part, text += ' ');
    text += ')';
}

std::string format_atom(const pddl::LiftedTask& task, std::string_view head, Tuple arguments) {
    std::string text(1, '(');
    text += head;
    for (const ObjectId object : arguments) (text += ' ') += task.objects[object].name;
    return text += ')';
}

}  // namespace plansat::lifted
