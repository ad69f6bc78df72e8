#include "grounding/add_effects.hpp"

#include <algorithm>
#include <cassert>

#include "util/checked_growth.hpp"

namespace plansat::grounding {
namespace {

std::size_t hash_part(const InvariantPart& part) {
    // Uses one seed: separate hashes would make predicate 0, column 1 collide with predicate 1, column 0.
    std::size_t hash = 0;
    boost::hash_combine(hash, part.predicate);
    boost::hash_range(hash, part.parameters.begin(), part.parameters.end());
    return hash;
}

bool is_required(std::span<const LiftedLiteral> required, LiftedLiteral literal) {
    check_limits(5 * std::ssize(required));
    return std::ranges::any_of(required, [&](LiftedLiteral conjunct) {
        return conjunct.positive == literal.positive && conjunct.is_equality == literal.is_equality &&
               *conjunct.atom == *literal.atom;
    });
}

/// Two firings of effects of one action instance, with equalities assumed between their terms. The second
/// firing has its own copy of each quantified variable.
class EffectPairUnifier {
public:
    EffectPairUnifier(std::size_t variable_count, std::span<const VariableId> bound_in_second)
        : variable_count_(variable_count), copied_(bound_in_second), substitution_(2 * variable_count) {}

    struct Occurrence {
        LiftedLiteral literal;
        bool in_second;
    };

    Term resolve_variable(Term term) const {
        while (term.variable.is_valid() && substitution_[term.variable] != Term{})
            term = substitution_[term.variable];
        return term;
    }

    Term get_term(Occurrence occurrence, std::size_t column) const {
        Term term = occurrence.literal.atom->terms[column];
        if (occurrence.in_second && std::ranges::contains(copied_, term.variable)) {
            term.variable = VariableId(term.variable.index() + variable_count_);
        }
        return resolve_variable(term);
    }

    /// Takes resolved terms. Returns false if they are different objects.
    bool unify_terms(Term a, Term b) {
        if (a == b) return true;
        if (!a.variable.is_valid()) std::swap(a, b);
        if (a.variable.is_valid()) substitution_[a.variable] = b;
        return a.variable.is_valid();
    }

    bool is_same_atom(Occurrence a, Occurrence b) const {
        if (a.literal.atom->predicate != b.literal.atom->predicate) return false;
        for (std::size_t column = 0; column < a.literal.atom->terms.size(); ++column) {
            if (get_term(a, column) != get_term(b, column)) return false;
        }
        return true;
    }

    /// Unifies the terms that `candidate` forces to be equal in `required`. Returns false if `required`
    /// cannot hold.
    bool assume_invariant(std::span<const Occurrence> required, const InvariantCandidate& candidate) {
        std::vector<Occurrence> members;
        for (const Occurrence occurrence : required) {
            if (!occurrence.literal.positive) continue;
            if (!occurrence.literal.is_equality) {
                if (candidate.find(occurrence.literal.atom->predicate) != nullptr)
                    members.push_back(occurrence);
            } else if (!unify_terms(get_term(occurrence, 0), get_term(occurrence, 1))) {
                return false;
            }
        }
        return unify_instance_atoms(members, candidate) &&
               std::ranges::none_of(
                   required, [&](Occurrence occurrence) { return is_contradicted(occurrence, required); });
    }

private:
    bool is_same_instance(Occurrence a, Occurrence b, const InvariantCandidate& candidate) const {
        const Columns& left = candidate.find(a.literal.atom->predicate)->parameters;
        const Columns& right = candidate.find(b.literal.atom->predicate)->parameters;
        return std::equal(left.begin(), left.end(), right.begin(),
                          [&](std::uint32_t i, std::uint32_t j) { return get_term(a, i) == get_term(b, j); });
    }

    /// Two true atoms of one instance must be the same atom.
    bool unify_instance_atoms(std::span<const Occurrence> members, const InvariantCandidate& candidate) {
        for (const Occurrence a : members) {
            check_limits(20 * std::ssize(members));
            for (const Occurrence b : members) {
                if (!is_same_instance(a, b, candidate) || is_same_atom(a, b)) continue;
                if (a.literal.atom->predicate != b.literal.atom->predicate) return false;
                for (std::size_t column = 0; column < a.literal.atom->terms.size(); ++column) {
                    if (!unify_terms(get_term(a, column), get_term(b, column))) return false;
                }
                return unify_instance_atoms(members, candidate);
            }
        }
        return true;
    }

    bool is_contradicted(Occurrence occurrence, std::span<const Occurrence> required) const {
        if (occurrence.literal.positive) return false;
        if (occurrence.literal.is_equality) return get_term(occurrence, 0) == get_term(occurrence, 1);
        check_limits(5 * std::ssize(required));
        return std::ranges::any_of(required, [&](Occurrence other) {
            return other.literal.positive && !other.literal.is_equality && is_same_atom(occurrence, other);
        });
    }

    std::size_t variable_count_;
    std::span<const VariableId> copied_;
    IdVector<VariableId, Term> substitution_;
};

/// Values for the quantified variables of a delete effect, under which it deletes a given atom.
class DeleteMatch {
public:
    DeleteMatch(const pddl::Action& action, const pddl::LiftedTask& lifted)
        : action_(action), lifted_(lifted) {}

    /// A variable that `atom` does not bind must also be quantified in `add_effect`, and keeps its value.
    bool find(const pddl::Effect& effect, const pddl::Atom& atom, const pddl::Effect& add_effect) {
        values_.clear();
        for (const VariableId variable : effect.bound) {
            const auto& terms = effect.atom.terms;
            const auto position = std::ranges::find(terms, Term{.variable = variable});
            if (position != terms.end()) {
                values_.emplace_back(variable,
                                     atom.terms[static_cast<std::size_t>(position - terms.begin())]);
                if (!is_in_domain(values_.back().second, variable)) return false;
            } else if (!std::ranges::contains(add_effect.bound, variable)) {
                return false;
            }
        }
        return effect.bound.empty() ? effect.atom == atom : substitute(effect.atom) == atom;
    }

    pddl::Atom substitute(pddl::Atom atom) const {
        for (Term& term : atom.terms) {
            const auto value = std::ranges::find_if(
                values_, [&](const auto& assignment) { return assignment.first == term.variable; });
            if (value != values_.end()) term = value->second;
        }
        return atom;
    }

private:
    bool is_in_domain(Term value, VariableId variable) const {
        const auto get_domain = [&](VariableId id) -> Tuple {
            return lifted_.types[action_.variables[id].type].objects;
        };
        const Tuple allowed = get_domain(variable);
        const Tuple given = value.variable.is_valid() ? get_domain(value.variable) : Tuple(&value.object, 1);
        return given.data() == allowed.data() || std::ranges::includes(allowed, given);
    }

    const pddl::Action& action_;
    const pddl::LiftedTask& lifted_;
    std::vector<std::pair<VariableId, Term>> values_;
};

}  // namespace

void InvariantCandidate::push(InvariantPart part) {
    assert(find(part.predicate) == nullptr);
    assert(parts_.empty() || parts_.front().parameters.size() == part.parameters.size());
    hash_ += hash_part(part);
    part_indices_[part.predicate] = parts_.size();
    parts_.push_back(std::move(part));
}

void InvariantCandidate::pop() {
    assert(!parts_.empty());
    hash_ -= hash_part(parts_.back());
    part_indices_[parts_.back().predicate] = no_index;
    parts_.pop_back();
}

AddEffectIndex::AddEffectIndex(const ActionSchemas& schemas, const Instances& instances,
                               const pddl::LiftedTask& lifted)
    : schemas_(schemas), instances_(instances), lifted_(lifted) {
    for (const pddl::ActionId action : schemas.get_ids()) {
        if (instances[action].size() == 0) continue;
        for (const Disjunct& disjunct : schemas[action].disjuncts) add_disjunct(action, disjunct);
    }
    by_predicate_ = JaggedArray<pddl::PredicateId, AddEffectId>::group_by(
        lifted.predicates.size(), [&](const auto& emit) {
            for (const AddEffectId id : add_effects_.get_ids())
                emit(add_effects_[id].effect->atom.predicate, id);
        });
}

void AddEffectIndex::add_disjunct(pddl::ActionId action, const Disjunct& disjunct) {
    const std::size_t first_effect = add_effects_.size();
    const std::size_t first_context = contexts_.size();
    add_context(action, disjunct.literals, schemas_[action].unconditional_effects);
    for (const EffectBlock& block : schemas_[action].blocks) {
        std::vector<LiftedLiteral> required = get_required_literals(block.condition);
        required.append_range(disjunct.literals);
        add_context(action, std::move(required), block.effects);
    }
    for (const EffectContextId id : IdRange<EffectContextId>(first_context, contexts_.size())) {
        contexts_[id].siblings = {first_effect, add_effects_.size()};
    }
}

void AddEffectIndex::add_context(pddl::ActionId action, std::vector<LiftedLiteral> required,
                                 std::span<const pddl::Effect* const> effects) {
    check_limits(50 + std::ssize(required) + std::ssize(effects));
    reserve_extra(contexts_);
    const EffectContextId context = contexts_.add({action, std::move(required)});
    for (const pddl::Effect* effect : effects) {
        if (!effect->deletes) push_checked(add_effects_, {effect, context});
    }
}

bool AddEffectIndex::is_redundant_add(AddEffectId id) const {
    return is_required(contexts_[add_effects_[id].context].required, {&add_effects_[id].effect->atom});
}

bool AddEffectIndex::is_deleted(const pddl::Atom& atom, AddEffectId id) const {
    const EffectContext& context = contexts_[add_effects_[id].context];
    const ActionSchema& schema = schemas_[context.action];
    check_limits(10 * std::ssize(schema.action->effects));
    DeleteMatch match(*schema.action, lifted_);
    const auto deletes_atom = [&](const pddl::Effect* effect) {
        return effect->deletes && effect->atom.predicate == atom.predicate &&
               match.find(*effect, atom, *add_effects_[id].effect);
    };
    const auto is_implied = [&](const Condition& part) {
        if (part.kind != Condition::Kind::Literal) return false;
        const pddl::Atom substituted = match.substitute(*part.literal.atom);
        return is_required(context.required, {&substituted, part.literal.positive, part.literal.is_equality});
    };
    if (std::ranges::any_of(schema.unconditional_effects, deletes_atom)) return true;
    for (const EffectBlock& block : schema.blocks) {
        const bool is_same_block = std::ranges::contains(block.effects, add_effects_[id].effect);
        const std::span<const Condition> parts = block.condition.get_operands(Condition::Kind::And);
        for (const pddl::Effect* effect : block.effects) {
            if (is_same_block && effect->deletes && effect->atom == atom) return true;
            if (deletes_atom(effect) && std::ranges::all_of(parts, is_implied)) return true;
        }
    }
    return false;
}

std::span<const pddl::Atom* const> AddEffectIndex::get_consumed_atoms(AddEffectId id) {
    EffectContext& context = contexts_[add_effects_[id].context];
    if (context.consumed) return *context.consumed;
    comparison_count_ += context.required.size() * schemas_[context.action].action->effects.size();
    std::vector<const pddl::Atom*> atoms;
    for (const LiftedLiteral literal : context.required) {
        if (literal.positive && !literal.is_equality && is_deleted(*literal.atom, id))
            atoms.push_back(literal.atom);
    }
    return context.consumed.emplace(std::move(atoms));
}

bool AddEffectIndex::may_equal(pddl::ActionId action, VariableId parameter, Term other) {
    reserve_entry(may_equal_);
    const auto [entry, is_new] =
        may_equal_.try_emplace({action, parameter, other.variable, other.object}, false);
    const TupleList& instances = instances_[action];
    for (std::size_t i = 0; is_new && !entry->second && i < instances.size(); ++i) {
        check_limits(2);
        const Tuple arguments = instances[TupleId(i)];
        entry->second = arguments[parameter.index()] ==
                        (other.variable.is_valid() ? arguments[other.variable.index()] : other.object);
    }
    return entry->second;
}

bool AddEffectIndex::may_add_two_atoms(AddEffectId first, AddEffectId second,
                                       const InvariantCandidate& candidate) {
    const AddEffect& a = add_effects_[first];
    const AddEffect& b = add_effects_[second];
    if (first == second && a.effect->bound.empty()) return false;
    const pddl::ActionId id = contexts_[a.context].action;
    assert(id == contexts_[b.context].action);
    const pddl::Action& action = *schemas_[id].action;
    EffectPairUnifier unifier(action.variables.size(), b.effect->bound);
    const EffectPairUnifier::Occurrence added_a{{&a.effect->atom}, false};
    const EffectPairUnifier::Occurrence added_b{{&b.effect->atom}, true};
    const Columns& columns_a = candidate.find(a.effect->atom.predicate)->parameters;
    const Columns& columns_b = candidate.find(b.effect->atom.predicate)->parameters;
    for (std::size_t i = 0; i < columns_a.size(); ++i) {
        if (!unifier.unify_terms(unifier.get_term(added_a, columns_a[i]),
                                 unifier.get_term(added_b, columns_b[i])))
            return false;
    }

    std::vector<EffectPairUnifier::Occurrence> required;
    for (const LiftedLiteral literal : contexts_[a.context].required) required.push_back({literal, false});
    for (const LiftedLiteral literal : contexts_[b.context].required) required.push_back({literal, true});
    if (!unifier.assume_invariant(required, candidate) || unifier.is_same_atom(added_a, added_b))
        return false;

    // The double add is impossible if no reachable instance satisfies the unifier's equalities.
    for (const VariableId parameter : IdRange<VariableId>(action.parameter_count)) {
        const Term value = unifier.resolve_variable({.variable = parameter});
        if (value.object.is_valid() && !may_equal(id, parameter, value)) return false;
        for (const VariableId earlier : IdRange<VariableId>(parameter.index())) {
            const Term other{.variable = earlier};
            if (unifier.resolve_variable(other) == value && !may_equal(id, parameter, other)) return false;
        }
    }
    return true;
}

}  // namespace plansat::grounding
