#include "validation/lifted/occurrences.hpp"

#include <algorithm>

#include "util/context.hpp"

namespace plansat::lifted {

void OccurrenceCollector::add_atom(const pddl::Atom& atom, bool value, Binding& binding) {
    check_limits(100);
    if (!atoms_.is_fluent(atom.predicate)) return;
    std::vector<ObjectId> arguments;
    for (const pddl::Term term : atom.terms) {
        arguments.push_back(term.object.is_valid() ? term.object : binding.values[term.variable]);
        if (arguments.back().is_valid()) continue;
        for (const ObjectId object : task_.types[(*binding.variables)[term.variable].type].objects) {
            binding.values[term.variable] = object;
            add_atom(atom, value, binding);
        }
        binding.values[term.variable] = ObjectId();
        return;
    }
    const AtomValue occurrence{atoms_.intern_atom(atom.predicate, arguments), value};
    if (!task_.predicates[atom.predicate].stratum) {
        values_.push_back(occurrence);
    } else if (seen_derived_.insert(occurrence).second) {
        open_derived_.push_back(occurrence);
    }
}

void OccurrenceCollector::add_reads(const pddl::Formula& formula, bool value, Binding& binding) {
    if (formula.kind == pddl::Formula::Kind::Atom) add_atom(formula.atom, value, binding);
    for (const pddl::Formula& part : formula.parts)
        add_reads(part, value != (formula.kind == pddl::Formula::Kind::Not), binding);
}

void OccurrenceCollector::add_required(const pddl::Formula& formula, bool value, Binding& binding) {
    using Kind = pddl::Formula::Kind;
    if (formula.kind == Kind::Atom && !task_.predicates[formula.atom.predicate].stratum)
        add_atom(formula.atom, value, binding);
    const bool is_conjunctive = formula.kind == Kind::Not || formula.kind == (value ? Kind::And : Kind::Or) ||
                                formula.kind == (value ? Kind::Forall : Kind::Exists);
    const bool is_vacuous = std::ranges::any_of(formula.bound, [&](pddl::VariableId variable) {
        return task_.types[(*binding.variables)[variable].type].objects.empty();
    });
    if (!is_conjunctive || is_vacuous) return;
    for (const pddl::Formula& part : formula.parts)
        add_required(part, value != (formula.kind == Kind::Not), binding);
}

void OccurrenceCollector::add_axiom_reads(AtomValue derived) {
    const auto [predicate, arguments] = atoms_.get_atom(derived.bit);
    for (const pddl::Axiom& axiom : task_.axioms) {
        if (axiom.head != predicate) continue;
        Binding binding{&axiom.variables, IdVector<pddl::VariableId, ObjectId>(axiom.variables.size())};
        std::ranges::copy(arguments, binding.values.begin());
        add_reads(axiom.body, derived.value, binding);
    }
}

std::vector<AtomValue> OccurrenceCollector::take_values() {
    while (!open_derived_.empty()) {
        const AtomValue derived = open_derived_.back();
        open_derived_.pop_back();
        add_axiom_reads(derived);
    }
    return std::move(values_);
}

}  // namespace plansat::lifted
