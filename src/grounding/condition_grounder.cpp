#include "grounding/condition_grounder.hpp"

#include <algorithm>
#include <cassert>

#include "task/operator_builder.hpp"
#include "util/checked_growth.hpp"
#include "util/sorted.hpp"

namespace plansat::grounding {
namespace {

/// Conjunctions, one of which holds for each binding that can affect the value of `quantifier`. A universal
/// quantifier has exactly one.
std::vector<std::vector<LiftedLiteral>> compute_guards(const Condition& quantifier,
                                                       const Database& database) {
    const Condition& body = quantifier.parts.front();
    std::vector<std::vector<LiftedLiteral>> result;
    if (quantifier.kind == Condition::Kind::Forall) {
        result.emplace_back();
        for (const Condition& part : body.get_operands(Condition::Kind::Or)) {
            if (part.kind == Condition::Kind::Literal) result.back().push_back(~part.literal);
        }
        return result;
    }
    for (Disjunct& disjunct : compute_covering_disjuncts(body, database)) {
        // Inner quantifiers bind their own variables, which would overwrite the bindings of this join.
        std::erase_if(disjunct.literals, [&](LiftedLiteral literal) {
            return std::ranges::any_of(literal.atom->terms, [&](Term term) {
                return std::ranges::contains(disjunct.existentials, term.variable);
            });
        });
        result.push_back(std::move(disjunct.literals));
    }
    return result;
}

/// The size of the disjunctive normal form, or more than `limit`.
std::size_t count_disjuncts(std::span<const Literal> conjunction, const FactTable& facts, std::size_t limit) {
    std::size_t product = 1;
    for (const Literal literal : conjunction) {
        const Alternatives* alternatives = facts.get_alternatives(literal);
        if (alternatives == nullptr) continue;
        if (alternatives->size() > limit) return limit + 1;
        std::size_t sum = 0;
        for (const std::vector<Literal>& alternative : *alternatives) {
            sum += count_disjuncts(alternative, facts, limit - 1);
            if (sum * product > limit) return limit + 1;
        }
        product *= sum;
    }
    return product;
}

void distribute_conjunction(std::vector<Literal> conjunction, const FactTable& facts, Alternatives& out) {
    check_limits(50 + 10 * std::ssize(conjunction));
    const auto auxiliary = std::ranges::find_if(
        conjunction, [&](Literal literal) { return facts.get_alternatives(literal) != nullptr; });
    if (auxiliary == conjunction.end()) {
        out.push_back(std::move(conjunction));
        return;
    }
    const Alternatives& alternatives = *facts.get_alternatives(*auxiliary);
    conjunction.erase(auxiliary);
    for (const std::vector<Literal>& alternative : alternatives) {
        std::vector<Literal> next = conjunction;
        next.append_range(alternative);
        if (normalize(next)) distribute_conjunction(std::move(next), facts, out);
    }
}

}  // namespace

ConditionGrounder::ConditionGrounder(const pddl::Variables& variables, Database& database, FactTable& facts)
    : variables_(variables), database_(database), facts_(facts), binding_(variables.size()) {}

Join ConditionGrounder::make_join(std::span<const VariableId> bound,
                                  std::span<const LiftedLiteral> literals) {
    Query query{.variables = &variables_, .outputs = {bound.begin(), bound.end()}};
    query.add_literals(literals, database_);
    return {query, database_};
}

bool ConditionGrounder::bind_if_well_typed(Tuple arguments) {
    assert(arguments.size() <= binding_.size());
    for (const VariableId variable : IdRange<VariableId>(arguments.size())) {
        if (!database_.get_type_members(variables_[variable].type).contains(arguments[variable.index()]))
            return false;
    }
    std::ranges::copy(arguments, binding_.begin());
    return true;
}

ConditionGrounder::Quantifier& ConditionGrounder::get_quantifier(const Condition& condition) {
    assert(condition.kind == Condition::Kind::Exists || condition.kind == Condition::Kind::Forall);
    std::unique_ptr<Quantifier>& quantifier = quantifiers_[&condition];
    if (quantifier) return *quantifier;
    std::vector<Join> joins;
    for (const std::vector<LiftedLiteral>& guards : compute_guards(condition, database_)) {
        joins.push_back(make_join(condition.bound, guards));
    }
    const std::vector<Term> free_terms = get_free_variables(condition);
    quantifier = std::make_unique<Quantifier>(Quantifier{
        std::move(joins), free_terms, TupleSet(free_terms.size(), database_.get_object_count()), {}, {}});
    return *quantifier;
}

/// Returns false if `condition` always holds, which makes the disjunction true.
bool ConditionGrounder::add_alternative(const Condition& condition, Alternatives& alternatives,
                                        std::vector<Literal>& scratch) {
    const std::size_t first = scratch.size();
    const bool is_possible = conjoin(condition, scratch) && normalize(scratch, first);
    const std::span<const Literal> literals = std::span(scratch).subspan(first);
    if (is_possible && literals.empty()) return false;
    if (is_possible) push_checked(alternatives, {std::from_range, literals});
    scratch.resize(first);
    return true;
}

bool ConditionGrounder::conjoin_disjunction(Alternatives alternatives, std::vector<Literal>& out) {
    std::ranges::sort(alternatives, [](const std::vector<Literal>& left, const std::vector<Literal>& right) {
        check_limits(20);
        return left < right;
    });
    alternatives.erase(std::ranges::unique(alternatives).begin(), alternatives.end());
    if (alternatives.empty()) return false;
    if (alternatives.size() == 1) {
        append_checked(out, alternatives.front());
    } else {
        push_checked(out, make_positive(facts_.intern_auxiliary_fact(std::move(alternatives))));
    }
    return true;
}

bool ConditionGrounder::conjoin_compound(const Condition& condition, std::vector<Literal>& out) {
    check_limits(20 * std::ssize(condition.parts));
    if (condition.kind == Condition::Kind::And) {
        return std::ranges::all_of(condition.parts,
                                   [&](const Condition& part) { return conjoin(part, out); });
    }
    if (condition.kind == Condition::Kind::Or) {
        Alternatives alternatives;
        for (const Condition& part : condition.parts) {
            if (!add_alternative(part, alternatives, out)) return true;
        }
        return conjoin_disjunction(std::move(alternatives), out);
    }
    Quantifier& quantifier = get_quantifier(condition);
    const auto [id, is_new] = quantifier.cache_keys.insert(BoundTerms{quantifier.free_terms, binding_});
    if (is_new) {
        const std::size_t first = out.size();
        push_checked(quantifier.is_possible, conjoin_quantified(condition, out) && normalize(out, first));
        quantifier.results.add(std::span(out).subspan(first));
    } else {
        append_checked(out, quantifier.results[id]);
    }
    return quantifier.is_possible[id] != 0;
}

bool ConditionGrounder::conjoin_quantified(const Condition& condition, std::vector<Literal>& out) {
    const std::vector<Join>& joins = get_quantifier(condition).joins;
    const Condition& body = condition.parts.front();
    bool is_undecided = true;
    if (condition.kind == Condition::Kind::Forall) {
        joins.front().for_each_match(binding_, [&] { return is_undecided = conjoin(body, out); });
        return is_undecided;
    }
    Alternatives alternatives;
    for (const Join& join : joins) {
        if (is_undecided)
            join.for_each_match(binding_,
                                [&] { return is_undecided = add_alternative(body, alternatives, out); });
    }
    return !is_undecided || conjoin_disjunction(std::move(alternatives), out);
}

void ConditionGrounder::conjoin_goal(const Condition& condition, std::vector<Literal>& out) {
    if (condition.kind == Condition::Kind::And) {
        for (const Condition& part : condition.parts) conjoin_goal(part, out);
        return;
    }
    if (condition.kind == Condition::Kind::Forall) {
        get_quantifier(condition).joins.front().for_each_match(binding_, [&] {
            conjoin_goal(condition.parts.front(), out);
            return true;
        });
        return;
    }
    check_limits();
    const std::size_t first = out.size();
    if (conjoin(condition, out)) return;
    out.resize(first);
    const LiftedLiteral literal = condition.literal;
    if (condition.kind == Condition::Kind::Literal && !literal.is_equality) {
        out.emplace_back(facts_.intern_constant_fact(*literal.atom, binding_, !literal.positive),
                         literal.positive);
    } else {
        push_checked(out, make_positive(facts_.intern_auxiliary_fact({})));
    }
}

Alternatives expand_auxiliary_facts(std::span<const Literal> conjunction, const FactTable& facts,
                                    std::size_t limit) {
    std::vector<Literal> original(std::from_range, conjunction);
    if (count_disjuncts(conjunction, facts, limit) > limit) return {std::move(original)};
    Alternatives result;
    distribute_conjunction(std::move(original), facts, result);
    sort_unique(result);
    // Remove subsumed disjuncts.
    Alternatives minimal_disjuncts;
    for (const std::vector<Literal>& disjunct : result) {
        const auto is_subsuming = [&](const std::vector<Literal>& other) {
            return other.size() < disjunct.size() && std::ranges::includes(disjunct, other);
        };
        if (std::ranges::none_of(result, is_subsuming)) minimal_disjuncts.push_back(disjunct);
    }
    return minimal_disjuncts;
}

}  // namespace plansat::grounding
