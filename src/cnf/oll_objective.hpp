// The objective of core-guided MaxSAT, as OLL reformulates it (Morgado, Dodaro and Marques-Silva 2014).
//
// Invariant: a solution costs at least the lower bound plus the weights of its true terms. If it has no true
// term and no relaxation is pending, it costs exactly the lower bound.
#pragma once

#include <span>
#include <vector>

#include "cnf/totalizer.hpp"
#include "util/cost.hpp"
#include "util/ids.hpp"

namespace plansat {

using TermId = Id<struct ObjectiveTermTag>;

class OllObjective {
public:
    /// `sink` must outlive it.
    OllObjective(VariableFactory make_variable, ClauseSink& sink)
        : make_variable_(std::move(make_variable)), sink_(sink) {}

    /// Charges `weight` for each true literal of `inputs`, which is not empty. Returns the term that is true
    /// if any of them is.
    TermId add_sum(std::vector<Lit> inputs, Cost weight);

    /// Takes terms of which every solution has a true one, and moves their minimum weight to the lower bound.
    /// The new terms are delayed until `relax_cores` (Berg and Järvisalo 2017).
    void add_core(std::span<const TermId> core);
    /// Adds the terms that charge for further true literals of the cores. Returns whether any was pending.
    bool relax_cores();
    /// Makes false each term that no solution cheaper than `upper_bound` can have.
    void harden_terms(Cost upper_bound);

    /// Saturates above `max_plan_cost`.
    Cost get_lower_bound() const { return lower_bound_; }
    Lit get_literal(TermId term) const { return terms_[term].literal; }
    Cost get_weight(TermId term) const { return terms_[term].weight; }
    /// The terms of at least `min_weight`, which is positive.
    std::vector<TermId> select_terms(Cost min_weight) const;
    /// The greatest weight below `limit`, or 0.
    Cost find_max_weight_below(Cost limit) const;

private:
    using SumId = Id<struct ObjectiveSumTag>;

    struct Sum {
        Totalizer totalizer;
        Cost weight;
    };
    /// An output of a sum.
    struct Output {
        SumId sum;
        std::size_t count;
    };
    struct Term {
        Lit literal;
        Cost weight;  ///< the part that no core has taken
        Output output;
    };

    TermId add_term(Output output);

    VariableFactory make_variable_;
    ClauseSink& sink_;
    IdVector<SumId, Sum> sums_;
    IdVector<TermId, Term> terms_;
    std::vector<Output> pending_outputs_;
    Cost lower_bound_ = 0;
};

}  // namespace plansat
