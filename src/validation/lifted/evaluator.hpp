#pragma once

#include <functional>
#include <map>

#include "validation/lifted/atom_table.hpp"
#include "validation/lifted/query.hpp"

namespace plansat::lifted {

/// Evaluates the formulas of one action, axiom or goal in the current state.
class Evaluator {
public:
    /// Called with the variables bound to each result. Returns true to stop the enumeration.
    using Visit = std::function<bool()>;

    Evaluator(const pddl::LiftedTask& task, const pddl::Variables& variables, AtomTable& atoms)
        : task_(task), variables_(variables), atoms_(atoms), values_(variables.size()) {}

    /// Binds `variable` to `object`, and returns whether `object` has the variable's type.
    bool bind(pddl::VariableId variable, ObjectId object);
    ObjectId get_value(pddl::Term term) const {
        return term.object.is_valid() ? term.object : values_[term.variable];
    }
    /// Valid until the next call of any function.
    Tuple evaluate_terms(std::span<const pddl::Term> terms);

    bool holds(const pddl::Formula& formula);
    /// These return whether `visit` stopped them.
    bool run(const Query& query, const Visit& visit);
    bool run(const Join& join, const Visit& visit);
    /// Enumerates only the results in which the join's first atom has the arguments `first`.
    bool run_from(const Join& join, Tuple first, const Visit& visit);

    /// The smallest subformula that makes `formula` false, with objects substituted for its bound variables.
    std::string explain_failure(const pddl::Formula& formula);

private:
    bool has_witness(const pddl::Formula& quantifier);
    bool passes_tests(std::span<const SignedFormula> tests);
    bool run_levels(std::span<const JoinLevel> levels, const Visit& visit);
    bool scan(std::span<const JoinLevel> levels, const Visit& visit);
    bool match(const JoinLevel& level, Tuple tuple);
    void append_formula(const pddl::Formula& formula, std::string& text);

    const pddl::LiftedTask& task_;
    const pddl::Variables& variables_;
    AtomTable& atoms_;
    IdVector<pddl::VariableId, ObjectId> values_;
    std::vector<ObjectId> tuple_;
    std::map<const pddl::Formula*, Query> witness_queries_;
};

/// Such as `(on a b)`.
std::string format_atom(const pddl::LiftedTask& task, std::string_view head, Tuple arguments);

}  // namespace plansat::lifted
