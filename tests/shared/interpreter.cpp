#include "shared/interpreter.hpp"

#include <algorithm>
#include <functional>
#include <optional>

namespace plansat::test {
namespace {

/// Values for the variables of one action, axiom or goal.
class Valuation {
public:
    Valuation(const pddl::LiftedTask& task, const pddl::Variables& variables)
        : task_(task), variables_(variables), values_(variables.size()) {}

    void for_each_binding(std::span<const pddl::VariableId> bound, const std::function<void()>& visit) {
        if (bound.empty()) return visit();
        for (const pddl::ObjectId object : task_.types[variables_[bound.front()].type].objects) {
            values_[bound.front()] = object;
            for_each_binding(bound.subspan(1), visit);
        }
    }

    /// Enumerates the bindings of the first `count` variables, and calls `visit` with the text `(head object
    /// ...)`.
    void for_each_head(const std::string& head, std::size_t count,
                       const std::function<void(std::string)>& visit) {
        std::vector<pddl::VariableId> bound;
        std::vector<pddl::Term> terms;
        for (const pddl::VariableId variable : IdRange<pddl::VariableId>(count)) {
            bound.push_back(variable);
            terms.push_back({.variable = variable});
        }
        for_each_binding(bound, [&] { visit(get_text(head, terms)); });
    }

    std::string get_text(const pddl::Atom& atom) const {
        return get_text(task_.predicates[atom.predicate].name, atom.terms);
    }

    bool holds(const pddl::Formula& formula, const AtomSet& atoms) {
        using Kind = pddl::Formula::Kind;
        const auto part_holds = [&](const pddl::Formula& part) { return holds(part, atoms); };
        switch (formula.kind) {
            case Kind::And: return std::ranges::all_of(formula.parts, part_holds);
            case Kind::Or: return std::ranges::any_of(formula.parts, part_holds);
            case Kind::Not: return !part_holds(formula.parts.front());
            case Kind::Atom: return atoms.contains(get_text(formula.atom));
            case Kind::Equal:
                return resolve_term(formula.atom.terms[0]) == resolve_term(formula.atom.terms[1]);
            case Kind::Exists:
            case Kind::Forall: break;
        }
        const bool is_universal = formula.kind == Kind::Forall;
        bool has_deciding_binding = false;
        for_each_binding(formula.bound, [&] {
            has_deciding_binding = has_deciding_binding || part_holds(formula.parts.front()) != is_universal;
        });
        return is_universal != has_deciding_binding;
    }

    std::optional<Cost> compute_cost(const pddl::Action& action) const {
        Cost sum = action.fixed_cost;
        for (const pddl::CostTerm& term : action.cost_terms) {
            const pddl::Function& function = task_.functions[term.function];
            std::optional<Cost> found;
            for (const pddl::TupleId tuple : function.arguments.get_ids()) {
                if (std::equal(term.terms.begin(), term.terms.end(), function.arguments[tuple].begin(),
                               [&](pddl::Term a, pddl::ObjectId b) { return resolve_term(a) == b; })) {
                    found = function.values[tuple];
                }
            }
            if (!found) return std::nullopt;
            sum += *found;
        }
        return sum;
    }

    std::string get_text(const std::string& head, std::span<const pddl::Term> terms) const {
        std::string result = '(' + head;
        for (const pddl::Term term : terms) result.append(" ").append(task_.objects[resolve_term(term)].name);
        return result + ')';
    }

private:
    pddl::ObjectId resolve_term(pddl::Term term) const {
        return term.variable.is_valid() ? values_[term.variable] : term.object;
    }

    const pddl::LiftedTask& task_;
    const pddl::Variables& variables_;
    IdVector<pddl::VariableId, pddl::ObjectId> values_;
};

void derive_atoms(const pddl::LiftedTask& task, AtomSet& atoms) {
    std::set<std::uint32_t> strata;
    for (const pddl::Predicate& predicate : task.predicates) {
        if (!predicate.stratum) continue;
        strata.insert(*predicate.stratum);
        std::erase_if(atoms, [&](const std::string& atom) {
            return atom.substr(1, atom.find_first_of(" )") - 1) == predicate.name;
        });
    }
    for (const std::uint32_t stratum : strata) {
        for (std::size_t size = ~std::size_t{0}; std::exchange(size, atoms.size()) != atoms.size();) {
            for (const pddl::Axiom& axiom : task.axioms) {
                const pddl::Predicate& head = task.predicates[axiom.head];
                if (head.stratum != stratum) continue;
                Valuation values(task, axiom.variables);
                values.for_each_head(head.name, head.parameters.size(), [&](std::string atom) {
                    if (!atoms.contains(atom) && values.holds(axiom.body, atoms))
                        atoms.insert(std::move(atom));
                });
            }
        }
    }
}

AtomSet compute_successor(const pddl::Action& action, Valuation& values, const AtomSet& atoms) {
    AtomSet next = atoms;
    AtomSet added;
    for (const pddl::Effect& effect : action.effects) {
        values.for_each_binding(effect.bound, [&] {
            if (!values.holds(effect.condition, atoms)) return;
            next.erase(values.get_text(effect.atom));
            if (!effect.deletes) added.insert(values.get_text(effect.atom));
        });
    }
    next.merge(added);
    return next;
}

}  // namespace

AtomSet compute_initial_atoms(const pddl::LiftedTask& task) {
    AtomSet atoms;
    const Valuation no_values(task, task.goal_variables);
    for (const pddl::Predicate& predicate : task.predicates) {
        for (const pddl::TupleId tuple : predicate.initial.get_ids()) {
            std::vector<pddl::Term> terms;
            for (const pddl::ObjectId object : predicate.initial[tuple]) terms.push_back({.object = object});
            atoms.insert(no_values.get_text(predicate.name, terms));
        }
    }
    derive_atoms(task, atoms);
    return atoms;
}

bool satisfies_goal(const pddl::LiftedTask& task, const AtomSet& atoms) {
    return Valuation(task, task.goal_variables).holds(task.goal, atoms);
}

std::vector<Transition> compute_transitions(const pddl::LiftedTask& task, const AtomSet& atoms) {
    std::vector<Transition> result;
    for (const pddl::Action& action : task.actions) {
        Valuation values(task, action.variables);
        values.for_each_head(action.name, action.parameter_count, [&](std::string name) {
            const std::optional<Cost> cost = values.compute_cost(action);
            if (!cost || !values.holds(action.precondition, atoms)) return;
            AtomSet next = compute_successor(action, values, atoms);
            if (next != atoms) derive_atoms(task, next);
            result.push_back({std::move(name), *cost, std::move(next)});
        });
    }
    return result;
}

}  // namespace plansat::test
