// Computes the least fixed point of the axioms, stratum by stratum, by semi-naive evaluation (Bancilhon
// 1986): a recursive axiom is evaluated again only for each new atom.
#pragma once

#include "task/flags.hpp"
#include "validation/lifted/evaluator.hpp"

namespace plansat::lifted {

class AxiomEvaluator {
public:
    AxiomEvaluator(const pddl::LiftedTask& task, AtomTable& atoms);

    bool is_read_by_axioms(PredicateId predicate) const { return is_read_[predicate]; }
    /// Recomputes all derived atoms.
    void derive();

private:
    struct AxiomJoin {
        std::size_t axiom = 0;
        Join join;
    };
    struct Stratum {
        std::vector<AxiomJoin> once;
        /// Their recursion is inside a test, such as a `forall`, so no single atom can trigger them.
        std::vector<AxiomJoin> repeated;
    };

    void plan_joins(std::size_t axiom, const Conjunction& body);
    bool record_reads(const pddl::Formula& formula, std::uint32_t stratum);
    Evaluator::Visit make_head_visitor(std::size_t axiom);
    void run_joins(const std::vector<AxiomJoin>& joins);
    void propagate_new_atoms();

    const pddl::LiftedTask& task_;
    AtomTable& atoms_;
    std::vector<Evaluator> evaluators_;
    std::vector<std::vector<pddl::Term>> heads_;
    std::map<std::uint32_t, Stratum> strata_;
    IdVector<PredicateId, std::vector<AxiomJoin>> triggered_by_;
    Flags<PredicateId> is_read_;
    std::vector<std::pair<PredicateId, TupleId>> new_atoms_;
};

}  // namespace plansat::lifted
