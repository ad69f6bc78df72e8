#include "validation/lifted/axiom_evaluator.hpp"

namespace plansat::lifted {

AxiomEvaluator::AxiomEvaluator(const pddl::LiftedTask& task, AtomTable& atoms)
    : task_(task), atoms_(atoms), triggered_by_(task.predicates.size()), is_read_(task.predicates.size()) {
    for (const pddl::Axiom& axiom : task.axioms) {
        evaluators_.emplace_back(task, axiom.variables, atoms);
        std::vector<pddl::VariableId> arguments;
        std::vector<pddl::Term>& head = heads_.emplace_back();
        for (const pddl::VariableId variable :
             IdRange<pddl::VariableId>(task.predicates[axiom.head].parameters.size())) {
            arguments.push_back(variable);
            head.push_back({.variable = variable});
        }
        for (const Conjunction& body : split_disjunctions(arguments, {&axiom.body, true}))
            plan_joins(heads_.size() - 1, body);
    }
}

void AxiomEvaluator::plan_joins(std::size_t axiom, const Conjunction& body) {
    const std::uint32_t stratum = task_.predicates[task_.axioms[axiom].head].stratum.value_or(0);
    std::vector<const pddl::Formula*> triggers;
    bool recurses_in_test = false;
    for (const SignedFormula conjunct : body.conjuncts) {
        if (!record_reads(*conjunct.formula, stratum)) continue;
        triggers.push_back(conjunct.formula);
        recurses_in_test = recurses_in_test || conjunct.formula->kind != pddl::Formula::Kind::Atom;
    }
    Stratum& layer = strata_[stratum];
    if (recurses_in_test || triggers.empty()) {
        (recurses_in_test ? layer.repeated : layer.once).push_back({axiom, plan_join(body)});
        return;
    }
    for (const pddl::Formula* trigger : triggers) {
        triggered_by_[trigger->atom.predicate].push_back({axiom, plan_join(body, trigger)});
    }
}

/// Marks the predicates of `formula` in `is_read_`, and returns whether one of them is in `stratum`.
bool AxiomEvaluator::record_reads(const pddl::Formula& formula, std::uint32_t stratum) {
    if (formula.kind == pddl::Formula::Kind::Atom) {
        is_read_[formula.atom.predicate] = true;
        return task_.predicates[formula.atom.predicate].stratum == stratum;
    }
    bool reads = false;
    for (const pddl::Formula& part : formula.parts) reads = record_reads(part, stratum) || reads;
    return reads;
}

void AxiomEvaluator::derive() {
    for (const PredicateId predicate : task_.predicates.get_ids()) {
        if (task_.predicates[predicate].stratum) atoms_.clear(predicate);
    }
    for (const auto& [number, stratum] : strata_) {
        run_joins(stratum.once);
        do {
            propagate_new_atoms();
            run_joins(stratum.repeated);
        } while (!new_atoms_.empty());
    }
}

Evaluator::Visit AxiomEvaluator::make_head_visitor(std::size_t axiom) {
    return [this, axiom] {
        const PredicateId head = task_.axioms[axiom].head;
        const TupleId row = atoms_.set(head, evaluators_[axiom].evaluate_terms(heads_[axiom]), true);
        if (row.is_valid()) new_atoms_.emplace_back(head, row);
        return false;
    };
}

void AxiomEvaluator::run_joins(const std::vector<AxiomJoin>& joins) {
    for (const AxiomJoin& axiom_join : joins)
        evaluators_[axiom_join.axiom].run(axiom_join.join, make_head_visitor(axiom_join.axiom));
}

void AxiomEvaluator::propagate_new_atoms() {
    while (!new_atoms_.empty()) {
        const auto [predicate, row] = new_atoms_.back();
        new_atoms_.pop_back();
        for (const AxiomJoin& axiom_join : triggered_by_[predicate]) {
            evaluators_[axiom_join.axiom].run_from(axiom_join.join, atoms_.get_rows(predicate)[row],
                                                   make_head_visitor(axiom_join.axiom));
        }
    }
}

}  // namespace plansat::lifted
