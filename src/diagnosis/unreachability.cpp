// Joins ever longer prefixes of a condition's literals, rigid ones first. The first literal that leaves no
// match is the cause, and the match of the preceding prefix supplies the objects for the message.
#include "diagnosis/unreachability.hpp"

#include <algorithm>
#include <cassert>
#include <ranges>

#include "diagnosis/format_atom.hpp"
#include "grounding/ground.hpp"
#include "grounding/word_index.hpp"
#include "task/reachable.hpp"
#include "util/checked_growth.hpp"
#include "util/text.hpp"

namespace plansat {

using datalog::LiftedLiteral;
using grounding::Condition;
using pddl::Term;
using pddl::VariableId;

/// Finds the cause for which one condition is unsatisfiable. An unbound variable has an invalid id in
/// `binding_`.
class UnreachabilityAnalysis::ConditionAnalyzer {
public:
    ConditionAnalyzer(UnreachabilityAnalysis& owner, const pddl::Variables& variables)
        : owner_(owner), database_(owner.database_), variables_(variables), binding_(variables.size()) {}

    /// Binds `terms` to the valid ids in `arguments`. Returns false on a type or value conflict.
    bool unify(std::span<const Term> terms, std::span<const pddl::ObjectId> arguments) {
        assert(terms.size() == arguments.size());
        for (std::size_t i = 0; i < terms.size(); ++i) {
            if (!arguments[i].is_valid()) continue;
            const VariableId variable = terms[i].variable;
            if (variable.is_valid() && !binding_[variable].is_valid() &&
                database_.get_type_members(variables_[variable].type).contains(arguments[i])) {
                binding_[variable] = arguments[i];
            }
            if (datalog::resolve_term(terms[i], binding_) != arguments[i]) return false;
        }
        return true;
    }

    /// With `effect`, its condition must hold too.
    std::optional<UnsatisfiedCondition> explain_action(const pddl::Action& action,
                                                       const pddl::Effect* effect) {
        Condition condition{.parts = {grounding::to_negation_normal_form(action.precondition)}};
        std::vector<Term> head = grounding::make_variable_terms(action.parameter_count);
        std::vector<Term> free_terms = head;
        if (effect != nullptr) {
            condition.parts.push_back(grounding::to_negation_normal_form(effect->condition));
            for (const VariableId variable : effect->bound) free_terms.push_back({.variable = variable});
        }
        if (!find_cause(condition, free_terms, action.cost_terms)) return std::nullopt;
        cause_.instance = format_terms(action.name, head);
        return cause_;
    }

    std::optional<UnsatisfiedCondition> explain_axiom(const pddl::Axiom& axiom,
                                                      std::span<const pddl::ObjectId> arguments) {
        const std::vector<Term> head = grounding::make_variable_terms(arguments.size());
        if (!unify(head, arguments) || !find_cause(grounding::to_negation_normal_form(axiom.body), head, {}))
            return std::nullopt;
        cause_.instance = "the axiom for " + format_terms(owner_.lifted_.predicates[axiom.head].name, head);
        return cause_;
    }

    std::optional<UnsatisfiedCondition> explain_closed_condition(const Condition& condition) {
        return is_unsatisfiable(condition) ? std::optional(cause_) : std::nullopt;
    }

private:
    /// Limits the enumeration of quantified variables to a few milliseconds.
    static constexpr int max_evaluations = 200'000;

    std::string format_terms(const std::string& head, std::span<const Term> terms) const {
        return format_atom(head, terms, binding_, variables_, owner_.lifted_);
    }

    bool record_cause(LiftedLiteral literal) {
        UnreachableLiteral unreachable{literal, {}, {}};
        for (const Term term : literal.atom->terms)
            unreachable.arguments.push_back(datalog::resolve_term(term, binding_));
        unreachable.text =
            format_terms(literal.is_equality ? "=" : owner_.lifted_.predicates[literal.atom->predicate].name,
                         literal.atom->terms);
        if (!literal.positive) unreachable.text = "(not " + unreachable.text + ')';
        cause_ = {.unreachable = unreachable, .requirement = unreachable.text};
        return true;
    }

    bool record_cause(std::string requirement) {
        cause_ = {.requirement = std::move(requirement)};
        return true;
    }

    /// Adds the terms' unbound variables to the query, and binds its first match.
    bool bind_first_match(datalog::Query& query, std::span<const Term> terms) {
        for (const Term term : terms) {
            if (!datalog::resolve_term(term, binding_).is_valid() &&
                !std::ranges::contains(query.existentials, term.variable)) {
                query.existentials.push_back(term.variable);
            }
        }
        datalog::Join join(query, database_);
        join.include_pending_tuples();
        bool is_found = false;
        datalog::Binding trial = binding_;
        join.for_each_match(trial, [&] {
            binding_ = trial;
            is_found = true;
            return false;
        });
        return is_found;
    }

    /// Returns whether `condition` is unsatisfiable, and then sets `cause_`.
    bool find_cause(const Condition& condition, std::span<const Term> free_terms,
                    std::span<const pddl::CostTerm> costs) {
        for (const Term term : free_terms) {
            const pddl::Type& type = owner_.lifted_.types[variables_[term.variable].type];
            if (type.objects.empty())
                return record_cause("an object of type " + quote_text(type.name) + ", but there is none");
        }
        const std::vector<grounding::Disjunct> disjuncts =
            grounding::compute_covering_disjuncts(condition, database_);
        const datalog::Binding initial_binding = binding_;
        // In reverse order, so that `cause_` ends with the cause of the first disjunct.
        for (const grounding::Disjunct& disjunct : std::views::reverse(disjuncts)) {
            binding_ = initial_binding;
            if (!find_cause_in_disjunct(disjunct.literals, free_terms, costs) &&
                !is_unsatisfiable(condition) && !has_conflict(disjunct.literals))
                return false;
        }
        if (disjuncts.empty()) record_cause("a condition that is always false");
        cause_.has_alternatives = cause_.has_alternatives || disjuncts.size() > 1;
        return true;
    }

    bool find_cause_in_disjunct(std::vector<LiftedLiteral> literals, std::span<const Term> free_terms,
                                std::span<const pddl::CostTerm> costs) {
        std::erase_if(literals, [&](LiftedLiteral conjunct) {
            return !conjunct.positive && !is_rigid(conjunct, database_);
        });
        std::ranges::stable_partition(literals,
                                      [&](LiftedLiteral conjunct) { return is_rigid(conjunct, database_); });
        datalog::Query query{.variables = &variables_};
        for (const LiftedLiteral& literal : literals) {
            query.add_literals({&literal, 1}, database_);
            if (!bind_first_match(query, literal.atom->terms)) return record_cause(literal);
        }
        for (const pddl::CostTerm& cost : costs) {
            query.patterns.push_back({database_.get_relation_id(cost.function), cost.terms});
            if (bind_first_match(query, cost.terms)) continue;
            return record_cause("a value for its cost " +
                                format_terms(owner_.lifted_.functions[cost.function].name, cost.terms));
        }
        bind_first_match(query, free_terms);
        return false;
    }

    /// The atom's tuple among those that can be true.
    pddl::TupleId find_tuple(const pddl::Atom& atom) const {
        return std::as_const(database_)[atom.predicate].find(datalog::BoundTerms{atom.terms, binding_});
    }

    bool has_conflict(std::span<const LiftedLiteral> literals) {
        std::vector<Literal> required;
        for (const LiftedLiteral literal : literals) {
            const bool is_bound = std::ranges::all_of(literal.atom->terms, [&](Term term) {
                return datalog::resolve_term(term, binding_).is_valid();
            });
            if (literal.is_equality || !is_bound || !find_tuple(*literal.atom).is_valid()) continue;
            const FactId fact = owner_.facts_[literal.atom->predicate][find_tuple(*literal.atom)];
            if (fact.is_valid()) required.emplace_back(fact, literal.positive);
        }
        const auto record_conflict = [&](Literal a, Literal b) {
            return record_cause(owner_.task_.get_text(a) + " and " + owner_.task_.get_text(b) +
                                ", which never hold together");
        };
        for (const Literal literal : required) {
            check_limits(std::ssize(required));
            if (std::ranges::contains(required, ~literal)) return record_conflict(literal, ~literal);
        }
        const auto clash = owner_.mutexes_.find_mutex_pair(required);
        return clash && record_conflict(make_positive(clash->first), make_positive(clash->second));
    }

    bool may_hold(LiftedLiteral literal) const {
        const datalog::BoundTerms row{literal.atom->terms, binding_};
        if (literal.is_equality) return (row[0] == row[1]) == literal.positive;
        const pddl::TupleId tuple = find_tuple(*literal.atom);
        if (!tuple.is_valid() || literal.positive) return tuple.is_valid() == literal.positive;
        const FactId fact = owner_.facts_[literal.atom->predicate][tuple];
        return fact.is_valid() && owner_.reachable_[make_negative(fact)];
    }

    /// Whether `condition`, whose free variables are bound, provably never holds.
    bool is_unsatisfiable(const Condition& condition) {
        check_limits(200);
        if (++evaluation_count_ > max_evaluations) return false;
        const auto is_part_unsatisfiable = [&](const Condition& part) { return is_unsatisfiable(part); };
        switch (condition.kind) {
            case Condition::Kind::Literal:
                return !may_hold(condition.literal) && record_cause(condition.literal);
            case Condition::Kind::And: return std::ranges::any_of(condition.parts, is_part_unsatisfiable);
            case Condition::Kind::Forall: return is_quantifier_unsatisfiable(condition, 0);
            case Condition::Kind::Or:
            case Condition::Kind::Exists: break;
        }
        record_cause("a condition that is always false");
        const bool are_all_unsatisfiable = condition.kind == Condition::Kind::Or
                                               ? std::ranges::all_of(condition.parts, is_part_unsatisfiable)
                                               : is_quantifier_unsatisfiable(condition, 0);
        cause_.has_alternatives = cause_.unreachable.has_value();
        return are_all_unsatisfiable;
    }

    bool is_quantifier_unsatisfiable(const Condition& quantifier, std::size_t position) {
        if (position == quantifier.bound.size()) return is_unsatisfiable(quantifier.parts.front());
        const VariableId variable = quantifier.bound[position];
        const pddl::ObjectId previous_object = binding_[variable];
        const auto is_unsatisfiable_for = [&](pddl::ObjectId object) {
            binding_[variable] = object;
            return evaluation_count_ <= max_evaluations &&
                   is_quantifier_unsatisfiable(quantifier, position + 1);
        };
        const std::vector<pddl::ObjectId>& objects = owner_.lifted_.types[variables_[variable].type].objects;
        const bool result = quantifier.kind == Condition::Kind::Forall
                                ? std::ranges::any_of(objects, is_unsatisfiable_for)
                                : std::ranges::all_of(std::views::reverse(objects), is_unsatisfiable_for);
        binding_[variable] = previous_object;
        return result;
    }

    UnreachabilityAnalysis& owner_;
    datalog::Database& database_;
    const pddl::Variables& variables_;
    datalog::Binding binding_;
    UnsatisfiedCondition cause_;
    int evaluation_count_ = 0;
};

UnreachabilityAnalysis::UnreachabilityAnalysis(const pddl::LiftedTask& lifted, const Task& task)
    : lifted_(lifted),
      unpruned_task_(lifted.axioms.empty() ? std::nullopt
                                           : std::optional(grounding::instantiate_task(lifted))),
      task_(unpruned_task_ ? *unpruned_task_ : task),
      database_(lifted),
      facts_(lifted.predicates.size()),
      reachable_(find_reachable(task_).literals),
      mutexes_(task_) {
    for (const pddl::PredicateId id : lifted.predicates.get_ids())
        extend_checked(facts_[id], lifted.predicates[id].initial.size());
    const grounding::WordIndex word_index(lifted);
    std::vector<pddl::ObjectId> arguments;
    for (const FactId fact : task_.facts.get_ids()) {
        if (task_.facts[fact].kind == FactKind::Auxiliary || !reachable_[make_positive(fact)]) continue;
        const std::span<const WordId> words = task_.names->lists[task_.facts[fact].name];
        check_limits();
        arguments.clear();
        for (const WordId word : words.subspan(1))
            arguments.push_back(grounding::WordIndex::get_object(word));
        const pddl::PredicateId predicate = word_index.get_predicate(words.front());
        datalog::Relation& relation = database_[datalog::Database::get_relation_id(predicate)];
        if (relation.insert(arguments)) push_checked(facts_[predicate], FactId());
        facts_[predicate][relation.find(arguments)] = fact;
    }
}

std::optional<UnsatisfiedCondition> UnreachabilityAnalysis::explain_action(const pddl::Action& action) {
    return ConditionAnalyzer(*this, action.variables).explain_action(action, nullptr);
}

std::vector<UnsatisfiedCondition> UnreachabilityAnalysis::explain_goal() {
    std::vector<UnsatisfiedCondition> result;
    const Condition goal = grounding::to_negation_normal_form(lifted_.goal);
    for (const Condition& part : goal.get_operands(Condition::Kind::And)) {
        if (auto cause = ConditionAnalyzer(*this, lifted_.goal_variables).explain_closed_condition(part))
            result.push_back(std::move(*cause));
    }
    return result;
}

std::optional<std::vector<UnsatisfiedCondition>> UnreachabilityAnalysis::explain_achievers(
    const UnreachableLiteral& target) {
    if (target.literal.is_equality) return std::nullopt;
    const pddl::PredicateId predicate = target.literal.atom->predicate;
    // A dependency chain follows only one achiever.
    constexpr std::size_t max_achievers = 8;
    bool has_achiever = false;
    std::vector<UnsatisfiedCondition> result;
    const auto record_achiever = [&](std::optional<UnsatisfiedCondition> cause) {
        has_achiever = true;
        if (cause) result.push_back(std::move(*cause));
    };
    for (const pddl::Action& action : lifted_.actions) {
        if (result.size() >= max_achievers) break;
        for (const pddl::Effect& effect : action.effects) {
            check_limits(10);
            if (effect.atom.predicate != predicate || effect.deletes == target.literal.positive) continue;
            ConditionAnalyzer analyzer(*this, action.variables);
            if (analyzer.unify(effect.atom.terms, target.arguments))
                record_achiever(analyzer.explain_action(action, &effect));
        }
    }
    for (const pddl::Axiom& axiom : lifted_.axioms) {
        check_limits(10);
        if (axiom.head != predicate) continue;
        record_achiever(target.literal.positive
                            ? ConditionAnalyzer(*this, axiom.variables).explain_axiom(axiom, target.arguments)
                            : std::nullopt);
    }
    // Achievers that a rigid literal rules out go last: they are probably not intended for these objects.
    std::ranges::stable_partition(result, [&](const UnsatisfiedCondition& cause) {
        return !cause.unreachable || !is_rigid(cause.unreachable->literal, database_);
    });
    return has_achiever ? std::optional(std::move(result)) : std::nullopt;
}

}  // namespace plansat
