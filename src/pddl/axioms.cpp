// Derived predicates and their strata (Thiébaux, Hoffmann and Nebel 2005). A stratum is the largest number of
// negations on a chain of dependencies, so a cycle through a negation makes a stratum grow without bound.
#include <cassert>
#include <deque>
#include <format>

#include "pddl/requirements.hpp"
#include "pddl/scope.hpp"
#include "pddl/sections.hpp"
#include "util/bitset.hpp"
#include "util/checked_growth.hpp"
#include "util/text.hpp"

namespace plansat::pddl {
namespace {

struct Dependency {
    PredicateId head;
    PredicateId dependee;
    bool negated = false;
    Position position;
};
using DependentsByPredicate = IdVector<PredicateId, std::vector<Dependency>>;
/// For each predicate, the dependency that last raised its stratum.
using RaisedBy = IdVector<PredicateId, const Dependency*>;

void collect_dependencies(const Formula& formula, PredicateId head, bool negated,
                          DependentsByPredicate& dependents) {
    check_limits();
    if (formula.kind == Formula::Kind::Atom) {
        dependents[formula.atom.predicate].push_back(
            {head, formula.atom.predicate, negated, formula.position});
    }
    for (const Formula& part : formula.parts) {
        collect_dependencies(part, head, negated != (formula.kind == Formula::Kind::Not), dependents);
    }
}

void report_cycle(ReaderState& state, const RaisedBy& raised_by, PredicateId start) {
    assert(raised_by[start] != nullptr);
    for (std::size_t i = 0; i < raised_by.size(); ++i) start = raised_by[start]->dependee;
    while (!raised_by[start]->negated) start = raised_by[start]->dependee;
    const auto get_name = [&](PredicateId id) { return quote_text(state.task.predicates[id].name); };
    std::string cycle = get_name(start);
    for (const Dependency* dependency = raised_by[start];; dependency = raised_by[dependency->dependee]) {
        cycle += std::format(" depends on {}{}", dependency->negated ? "not " : "",
                             get_name(dependency->dependee));
        if (dependency->dependee == start) break;
        cycle += ", which";
    }
    state.reporter.error(raised_by[start]->position,
                         "the axioms cannot be stratified, as a cycle passes through a negation: " + cycle);
}

}  // namespace

void read_axiom(ReaderState& state, Expr section) {
    if (!state.check_argument_count(section, 2, "an atom and one formula")) return;
    record_feature_use(state, Feature::Derived, section);
    ExprRange arguments = section.get_arguments();
    const Expr head = arguments.take_front();
    if (head.get_head().empty())
        return state.report_unexpected(head, "a derived atom such as '(above ?x ?y)'");
    const Expr name = head.get_items().front();

    Axiom axiom{state.predicates[name.get_symbol()], name.get_position(), {}, {}};
    Scope scope(state, axiom.variables);
    const std::size_t arity = scope.bind_variables(head.get_arguments()).size();
    axiom.body = scope.read_formula(arguments.take_front());
    if (!axiom.head.is_valid())
        return state.report_undeclared("predicate", name.get_symbol(), name, state.task.predicates);
    Predicate& predicate = state.task.predicates[axiom.head];
    if (arity != predicate.parameters.size()) {
        return state.report_error(head,
                                  std::format("the predicate {} takes {}, but has {}", name.get_quoted_text(),
                                              format_count(predicate.parameters.size(), "argument"), arity));
    }
    predicate.stratum = 0;
    push_checked(state.task.axioms, std::move(axiom));
}

void stratify_axioms(ReaderState& state) {
    IdVector<PredicateId, Predicate>& predicates = state.task.predicates;
    DependentsByPredicate dependents(predicates.size());
    for (const Axiom& axiom : state.task.axioms)
        collect_dependencies(axiom.body, axiom.head, false, dependents);

    std::deque<PredicateId> queue;
    Bitset queued(predicates.size());
    const auto enqueue = [&](PredicateId id) {
        if (!queued.test(id.index())) queue.push_back(id);
        queued.set(id.index());
    };
    for (const Axiom& axiom : state.task.axioms) enqueue(axiom.head);
    const std::size_t derived_count = queue.size();
    RaisedBy raised_by(predicates.size());
    for (; !queue.empty(); queue.pop_front()) {
        const PredicateId dependee = queue.front();
        queued.reset(dependee.index());
        for (const Dependency& dependency : dependents[dependee]) {
            check_limits(10);
            const std::uint32_t min_stratum =
                predicates[dependee].stratum.value_or(0) + (dependency.negated ? 1 : 0);
            if (min_stratum <= predicates[dependency.head].stratum) continue;
            predicates[dependency.head].stratum = min_stratum;
            raised_by[dependency.head] = &dependency;
            if (min_stratum >= derived_count) return report_cycle(state, raised_by, dependency.head);
            enqueue(dependency.head);
        }
    }
}

}  // namespace plansat::pddl
