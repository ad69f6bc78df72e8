// Lifted conditions and actions in the form that the grounder works on. They point into the lifted task.
#pragma once

#include <vector>

#include "datalog/join.hpp"

namespace plansat::grounding {

using datalog::Binding;
using datalog::BoundTerms;
using datalog::Columns;
using datalog::Database;
using datalog::Join;
using datalog::LiftedLiteral;
using datalog::Projection;
using datalog::Query;
using datalog::Relation;
using datalog::TupleList;
using datalog::TupleSet;
using pddl::ObjectId;
using pddl::Term;
using pddl::Tuple;
using pddl::TupleId;
using pddl::VariableId;

/// A formula in negation normal form. No part has the kind of its parent.
struct Condition {
    enum class Kind { And, Or, Exists, Forall, Literal };
    Kind kind = Kind::And;
    LiftedLiteral literal{};
    std::vector<Condition> parts{};  ///< one for a quantifier
    std::vector<VariableId> bound{};

    /// `parts` if `kind` is `connective`, and otherwise the condition alone.
    std::span<const Condition> get_operands(Kind connective) const {
        return kind == connective ? std::span(parts) : std::span(this, 1);
    }
};

Condition to_negation_normal_form(const pddl::Formula& formula);
/// The literals among the conjuncts.
std::vector<LiftedLiteral> get_required_literals(const Condition& condition);
/// Sorted and distinct.
std::vector<Term> get_free_variables(const Condition& condition);

/// The terms for the variables 0 to `count` - 1.
std::vector<Term> make_variable_terms(std::size_t count);

/// A conjunction of `literals`, existentially quantified over `existentials`.
struct Disjunct {
    std::vector<LiftedLiteral> literals;
    std::vector<VariableId> existentials;
    bool is_exact = true;  ///< false if a part of the condition was left out
};

/// A bounded number of disjuncts, one of which holds wherever `condition` does. Universal conditions are
/// omitted, and so are disjunctions whose expansion would exceed the bound.
std::vector<Disjunct> compute_covering_disjuncts(const Condition& condition, const Database& database);

/// The effects of one `forall` or `when`.
struct EffectBlock {
    std::span<const VariableId> bound;
    Condition condition;
    std::vector<const pddl::Effect*> effects;
};

struct ActionSchema {
    const pddl::Action* action = nullptr;
    Condition precondition;
    std::vector<Disjunct> disjuncts;  ///< of the precondition
    std::vector<const pddl::Effect*> unconditional_effects;
    std::vector<EffectBlock> blocks;
};
using ActionSchemas = IdVector<pddl::ActionId, ActionSchema>;

ActionSchemas make_schemas(const Database& database);

}  // namespace plansat::grounding
