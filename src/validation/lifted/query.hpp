// Plans the enumeration of a formula's satisfying bindings as joins over the true atoms, so that a quantifier
// seldom has to enumerate every object.
#pragma once

#include <span>

#include "pddl/lifted_task.hpp"
#include "util/bitset.hpp"

namespace plansat::lifted {

/// A formula and its required truth value.
struct SignedFormula {
    const pddl::Formula* formula = nullptr;
    bool value = true;
};

/// The conjunction of `conjuncts`, existentially quantified over `variables`.
struct Conjunction {
    std::vector<pddl::VariableId> variables{};
    std::vector<SignedFormula> conjuncts{};
};

/// Binds some variables, and then evaluates the `tests` whose variables are all bound.
struct JoinLevel {
    enum class Kind { Scan, Copy, Enumerate };
    Kind kind = Kind::Enumerate;
    const pddl::Atom* atom = nullptr;            ///< Scan
    Bitset binds{};                              ///< Scan: the terms that this level binds
    std::vector<std::size_t> bound_arguments{};  ///< Scan: the indexes of the terms that were already bound
    pddl::VariableId variable{};                 ///< Copy, Enumerate
    pddl::Term source{};                         ///< Copy
    std::vector<SignedFormula> tests{};
};

struct Join {
    std::vector<SignedFormula> tests;  ///< need none of the join's variables
    std::vector<JoinLevel> levels;
};

/// The union of its joins; a result may occur more than once.
using Query = std::vector<Join>;

/// Splits `formula` into at most `max_disjunct_count` disjuncts. A larger disjunction remains a test.
std::vector<Conjunction> split_disjunctions(std::span<const pddl::VariableId> variables,
                                            SignedFormula formula);

/// With `first`, the join starts by matching that atom of the conjunction.
Join plan_join(const Conjunction& conjunction, const pddl::Formula* first = nullptr);

Query plan_query(std::span<const pddl::VariableId> variables, SignedFormula formula);

}  // namespace plansat::lifted
