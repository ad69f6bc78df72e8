#include "cnf/oll_objective.hpp"

#include <algorithm>
#include <cassert>
#include <ranges>
#include <utility>

#include "util/context.hpp"

namespace plansat {

TermId OllObjective::add_sum(std::vector<Lit> inputs, Cost weight) {
    assert(weight >= 0);
    return add_term({sums_.add({Totalizer(std::move(inputs)), weight}), 1});
}

TermId OllObjective::add_term(Output output) {
    Sum& sum = sums_[output.sum];
    return terms_.add(
        {sum.totalizer.encode_at_least(output.count, make_variable_, sink_), sum.weight, output});
}

void OllObjective::add_core(std::span<const TermId> core) {
    assert(!core.empty());
    const Cost weight =
        std::ranges::min(core | std::views::transform([&](TermId term) { return get_weight(term); }));
    std::vector<Lit> literals;
    for (const TermId term : core) literals.push_back(get_literal(term));
    sink_.receive_clause(Family::Goal, literals);
    if (weight == 0) return;

    lower_bound_ = saturating_sum(lower_bound_, weight);
    for (const TermId id : core) {
        Term& term = terms_[id];
        term.weight -= weight;
        // Until here the next output needed no term, since it is true only if this one is.
        if (term.weight == 0 && term.output.count < sums_[term.output.sum].totalizer.get_input_count())
            pending_outputs_.push_back({term.output.sum, term.output.count + 1});
    }
    if (core.size() > 1) pending_outputs_.push_back({sums_.add({Totalizer(std::move(literals)), weight}), 2});
}

bool OllObjective::relax_cores() {
    const std::vector<Output> outputs = std::exchange(pending_outputs_, {});
    for (const Output output : outputs) add_term(output);
    return !outputs.empty();
}

void OllObjective::harden_terms(Cost upper_bound) {
    assert(upper_bound > lower_bound_);
    for (const TermId term : select_terms(upper_bound - lower_bound_)) {
        sink_.add(Family::Goal, ~get_literal(term));
        terms_[term].weight = 0;
    }
}

std::vector<TermId> OllObjective::select_terms(Cost min_weight) const {
    assert(min_weight > 0);
    check_limits(static_cast<Work>(terms_.size()));
    std::vector<TermId> selected;
    for (const TermId term : terms_.get_ids()) {
        if (get_weight(term) >= min_weight) selected.push_back(term);
    }
    return selected;
}

Cost OllObjective::find_max_weight_below(Cost limit) const {
    Cost max_weight = 0;
    for (const Term& term : terms_) {
        if (term.weight < limit) max_weight = std::max(max_weight, term.weight);
    }
    return max_weight;
}

}  // namespace plansat
