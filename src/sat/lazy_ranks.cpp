#include "sat/lazy_ranks.hpp"

#include <algorithm>
#include <cassert>

#include "util/context.hpp"

namespace plansat {
namespace {

/// A task can need exponentially many loop formulas, so the rank clauses are added after this many models.
constexpr int max_refinement_count = 64;
/// The variables of a withheld clause still cost the solver a decision each, and callers derive their limits
/// from the work of encoding.
constexpr Work work_per_withheld_clause = 150;

}  // namespace

LazyRanks::LazyRanks(const Formula& formula, Solver& solver)
    : formula_(formula),
      task_(formula.get_task()),
      solver_(solver),
      rank_clause_count_(
          static_cast<std::size_t>(std::ranges::count(formula.get_state_template().families, Family::Rank))),
      is_withholding_(rank_clause_count_ != 0) {
    if (!is_withholding_) return;
    simulator_.emplace(task_);
    // The only axiom of a head has no variable of its own.
    for (const Axiom& axiom : task_.axioms) axiom_used_.add(formula.get_state_variables(0)[axiom.head]);
    for (std::int32_t variable = 1; variable <= formula.get_variable_count(0); ++variable) {
        const auto [kind, subject] = formula.get_meaning(Lit(variable));
        if (kind == VariableKind::AxiomUsed) axiom_used_[AxiomId(subject)] = Lit(variable);
    }
}

void LazyRanks::receive_clause(Family family, Clause clause) {
    if (is_withholding_ && family == Family::Rank) {
        work_ += work_per_withheld_clause;
    } else {
        solver_.receive_clause(family, clause);
    }
}

bool LazyRanks::refine_model(int last_time) {
    if (!is_withholding_) return false;
    // Adding a clause invalidates the model, so all states are read first.
    std::vector<std::pair<int, std::vector<FactId>>> unfounded_sets;
    for (int time = 0; time <= last_time; ++time) {
        std::vector<FactId> unfounded = find_unfounded_set(time);
        check_limits(20 * static_cast<Work>(task_.facts.size()));
        if (!unfounded.empty()) unfounded_sets.emplace_back(time, std::move(unfounded));
    }
    if (unfounded_sets.empty()) return false;
    for (const auto& [time, unfounded] : unfounded_sets) add_loop_formula(unfounded, time);
    if (++refinement_count_ == max_refinement_count) {
        is_withholding_ = false;
        for (int time = 0; time <= last_time; ++time) add_rank_clauses(time);
    }
    return true;
}

std::vector<FactId> LazyRanks::find_unfounded_set(int time) {
    State model(task_.facts.size());
    for (const FactId fact : task_.facts.get_ids())
        model.set({fact, solver_.holds(formula_.get_state_variables(time)[fact])});
    State founded = model;
    simulator_.value().derive(founded);
    work_ += static_cast<Work>(20 * task_.facts.size() + 10 * task_.axioms.size());

    std::vector<FactId> unfounded;
    std::uint32_t stratum = 0;
    for (const Axiom& axiom : task_.axioms) {
        if (!unfounded.empty() && axiom.stratum != stratum) break;
        if (!model.holds(axiom.head) || founded.holds(axiom.head)) continue;
        stratum = axiom.stratum;
        unfounded.push_back(axiom.head);
        founded.set(make_positive(axiom.head));  // lists a head of several axioms once
    }
    return unfounded;
}

/// A fact of the set holds only if an axiom derives one of them from facts outside the set.
void LazyRanks::add_loop_formula(std::span<const FactId> unfounded, int time) {
    assert(!unfounded.empty());
    State members(task_.facts.size());
    for (const FactId fact : unfounded) members.set(make_positive(fact));
    const auto is_member = [&](Literal literal) { return literal.is_positive() && members.holds(literal); };
    std::vector<Lit> external_supports;
    for (const AxiomId axiom : task_.axioms.get_ids()) {
        if (members.holds(task_.axioms[axiom].head) &&
            std::ranges::none_of(task_.axiom_bodies[axiom], is_member))
            external_supports.push_back(axiom_used_[axiom].shift_by(time * formula_.get_period()));
    }
    // One clause excludes the model; the others are limited to about the size of the rank clauses.
    const std::size_t clause_count =
        std::min(unfounded.size(), 1 + rank_clause_count_ / (1 + external_supports.size()));
    for (const FactId fact : unfounded.first(clause_count))
        solver_.add(Family::Rank, ~formula_.get_state_variables(time)[fact], external_supports);
}

void LazyRanks::add_rank_clauses(int time) {
    const ClauseTemplate& clause_template = formula_.get_state_template();
    std::vector<Lit> shifted;
    for (const ClauseId id : clause_template.clauses.get_ids()) {
        if (clause_template.families[id] != Family::Rank) continue;
        shifted.clear();
        for (const Lit lit : clause_template.clauses[id])
            shifted.push_back(lit.shift_by(time * formula_.get_period()));
        solver_.receive_clause(Family::Rank, shifted);
    }
}

}  // namespace plansat
