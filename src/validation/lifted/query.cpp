#include "validation/lifted/query.hpp"

#include <algorithm>

#include "util/context.hpp"
#include "util/hash.hpp"

namespace plansat::lifted {
namespace {

using pddl::Formula;
using pddl::Term;
using pddl::VariableId;
using VariableSet = HashSet<VariableId>;

/// Splitting every disjunction is exponential; typical axioms have about a dozen disjuncts.
constexpr std::size_t max_disjunct_count = 64;

/// Adds `conjunct`, flattening conjunctions and existential quantifiers.
void add_conjunct(Conjunction& conjunction, SignedFormula conjunct) {
    const Formula& formula = *conjunct.formula;
    if (formula.kind == Formula::Kind::Not)
        return add_conjunct(conjunction, {formula.parts.data(), !conjunct.value});
    const bool is_conjunction = formula.kind == (conjunct.value ? Formula::Kind::And : Formula::Kind::Or);
    const bool is_existential =
        formula.kind == (conjunct.value ? Formula::Kind::Exists : Formula::Kind::Forall);
    if (!is_conjunction && !is_existential) return conjunction.conjuncts.push_back(conjunct);
    conjunction.variables.append_range(formula.bound);
    for (const Formula& part : formula.parts) add_conjunct(conjunction, {&part, conjunct.value});
}

bool mentions_any(const Formula& formula, const VariableSet& variables) {
    check_limits(20);
    return std::ranges::any_of(formula.atom.terms,
                               [&](Term term) { return variables.contains(term.variable); }) ||
           std::ranges::any_of(formula.parts,
                               [&](const Formula& part) { return mentions_any(part, variables); });
}

bool is_positive(SignedFormula conjunct, Formula::Kind kind) {
    return conjunct.value && conjunct.formula->kind == kind;
}

class JoinPlanner {
public:
    explicit JoinPlanner(const Conjunction& conjunction)
        : variables_(conjunction.variables),
          unbound_(variables_.begin(), variables_.end()),
          pending_(conjunction.conjuncts) {}

    Join run(const Formula* first) {
        if (first != nullptr) join_.levels.push_back(plan_scan(first));
        for (assign_bound_tests(); !unbound_.empty(); assign_bound_tests())
            join_.levels.push_back(plan_next_level());
        return std::move(join_);
    }

private:
    bool is_unbound(Term term) const { return unbound_.contains(term.variable); }

    void assign_bound_tests() {
        std::vector<SignedFormula>& tests = join_.levels.empty() ? join_.tests : join_.levels.back().tests;
        std::erase_if(pending_, [&](SignedFormula conjunct) {
            if (mentions_any(*conjunct.formula, unbound_)) return false;
            tests.push_back(conjunct);
            return true;
        });
    }

    JoinLevel plan_next_level() {
        const Formula* best = nullptr;
        for (const SignedFormula conjunct : pending_) {
            const std::vector<Term>& terms = conjunct.formula->atom.terms;
            if (is_positive(conjunct, Formula::Kind::Equal) && is_unbound(terms[0]) != is_unbound(terms[1])) {
                const std::size_t unbound_index = is_unbound(terms[0]) ? 0 : 1;
                unbound_.erase(terms[unbound_index].variable);
                return {.kind = JoinLevel::Kind::Copy,
                        .variable = terms[unbound_index].variable,
                        .source = terms[1 - unbound_index]};
            }
            if (is_positive(conjunct, Formula::Kind::Atom) &&
                (best == nullptr || rank_selectivity(*conjunct.formula) > rank_selectivity(*best))) {
                best = conjunct.formula;
            }
        }
        if (best != nullptr) return plan_scan(best);
        while (!unbound_.contains(variables_[next_variable_])) ++next_variable_;
        unbound_.erase(variables_[next_variable_]);
        return {.variable = variables_[next_variable_]};
    }

    /// A greater rank is more selective: first whether the atom has a bound variable, then the fewer unbound
    /// terms.
    std::pair<bool, std::ptrdiff_t> rank_selectivity(const Formula& formula) const {
        const std::vector<Term>& terms = formula.atom.terms;
        return {std::ranges::any_of(terms,
                                    [&](Term term) { return term.variable.is_valid() && !is_unbound(term); }),
                -std::ranges::count_if(terms, [&](Term term) { return is_unbound(term); })};
    }

    JoinLevel plan_scan(const Formula* formula) {
        std::erase_if(pending_, [&](SignedFormula conjunct) { return conjunct.formula == formula; });
        JoinLevel level{.kind = JoinLevel::Kind::Scan, .atom = &formula->atom};
        const std::vector<Term>& terms = formula->atom.terms;
        for (std::size_t i = 0; i < terms.size(); ++i) {
            if (!is_unbound(terms[i])) level.bound_arguments.push_back(i);
        }
        level.binds = Bitset(terms.size());
        for (std::size_t i = 0; i < terms.size(); ++i)
            level.binds.set(i, unbound_.erase(terms[i].variable) > 0);
        return level;
    }

    const std::vector<VariableId>& variables_;
    std::size_t next_variable_ = 0;
    VariableSet unbound_;
    std::vector<SignedFormula> pending_;
    Join join_;
};

}  // namespace

std::vector<Conjunction> split_disjunctions(std::span<const VariableId> variables, SignedFormula formula) {
    std::vector<Conjunction> pending(1);
    pending.front().variables.assign_range(variables);
    add_conjunct(pending.front(), formula);
    std::vector<Conjunction> disjuncts;
    while (!pending.empty()) {
        Conjunction next = std::move(pending.back());
        pending.pop_back();
        const auto choice = std::ranges::find_if(next.conjuncts, [&](SignedFormula conjunct) {
            return conjunct.formula->kind == (conjunct.value ? Formula::Kind::Or : Formula::Kind::And) &&
                   disjuncts.size() + pending.size() + conjunct.formula->parts.size() <= max_disjunct_count;
        });
        if (choice == next.conjuncts.end()) {
            disjuncts.push_back(std::move(next));
            continue;
        }
        const SignedFormula disjunction = *choice;
        next.conjuncts.erase(choice);
        for (const Formula& part : disjunction.formula->parts)
            add_conjunct(pending.emplace_back(next), {&part, disjunction.value});
    }
    return disjuncts;
}

Join plan_join(const Conjunction& conjunction, const Formula* first) {
    return JoinPlanner(conjunction).run(first);
}

Query plan_query(std::span<const VariableId> variables, SignedFormula formula) {
    Query query;
    for (const Conjunction& conjunction : split_disjunctions(variables, formula))
        query.push_back(plan_join(conjunction));
    return query;
}

}  // namespace plansat::lifted
