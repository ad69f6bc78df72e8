// A PDDL domain and problem after checking: every name is resolved, in lower case, and has its source
// position.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "util/cost.hpp"
#include "util/ids.hpp"
#include "util/jagged_array.hpp"
#include "util/source.hpp"

namespace plansat::pddl {

using TypeId = Id<struct TypeTag>;
using ObjectId = Id<struct ObjectTag>;
using PredicateId = Id<struct PredicateTag>;
using FunctionId = Id<struct FunctionTag>;
using ActionId = Id<struct ActionTag>;
/// Numbers the variables of one action, axiom or goal: parameters first, then each quantified variable.
using VariableId = Id<struct VariableTag>;
using TupleId = Id<struct TupleTag>;

/// A declared type, or an `either` of several.
struct Type {
    std::string name;
    std::vector<ObjectId> objects;  ///< sorted; includes the objects of subtypes
};

struct Object {
    std::string name;
    Position position;
};

struct Variable {
    std::string name;
    TypeId type;
};
using Variables = IdVector<VariableId, Variable>;

/// Exactly one of `variable` and `object` is valid.
struct Term {
    VariableId variable{};
    ObjectId object{};
    bool operator==(const Term&) const = default;
};

struct Atom {
    PredicateId predicate{};
    std::vector<Term> terms{};
    bool operator==(const Atom&) const = default;
};

/// `imply` is read as `or` and `not`. The empty `and` is true, the empty `or` false.
struct Formula {
    enum class Kind { And, Or, Not, Exists, Forall, Atom, Equal };
    Kind kind = Kind::And;
    Atom atom{};                      ///< Atom; Equal uses its two terms
    std::vector<Formula> parts{};     ///< And, Or; one part for Not, Exists, Forall
    std::vector<VariableId> bound{};  ///< Exists, Forall
    Position position{};
};

/// For all values of `bound`: where `condition` holds, the atom is added or deleted. Nested `forall` and
/// `when` are flattened into this form.
struct Effect {
    std::vector<VariableId> bound;
    Formula condition;
    Atom atom;
    bool deletes = false;
    Position position;
};

/// The value of a static function. An action cannot be applied where one of its cost terms has no value.
struct CostTerm {
    FunctionId function;
    std::vector<Term> terms;
};

struct Action {
    std::string name;
    Position position;
    Variables variables;
    std::size_t parameter_count = 0;
    Formula precondition;
    std::vector<Effect> effects;
    /// The cost is `fixed_cost` plus `cost_terms`. Without a metric, `fixed_cost` is 1 and each defined term
    /// is 0.
    Cost fixed_cost = 0;
    std::vector<CostTerm> cost_terms;
};

/// Derives `head` for the values of its first variables, one for each argument, where `body` holds.
struct Axiom {
    PredicateId head;
    Position position;
    Variables variables;
    Formula body;
};

struct Predicate {
    std::string name;
    Position position;
    std::vector<TypeId> parameters;
    /// Set for derived predicates. An axiom reads its own stratum only positively, and no higher stratum.
    std::optional<std::uint32_t> stratum;
    JaggedArray<TupleId, ObjectId> initial;  ///< the distinct argument tuples of the initial state
};

struct Function {
    std::string name;
    std::size_t arity = 0;
    JaggedArray<TupleId, ObjectId> arguments;  ///< distinct tuples
    IdVector<TupleId, Cost> values;
};

struct LiftedTask {
    std::vector<std::shared_ptr<const Source>> sources;  ///< every `Position` points into one of these
    std::string domain_name;
    std::string problem_name;
    IdVector<TypeId, Type> types;  ///< the first is `object`
    IdVector<ObjectId, Object> objects;
    IdVector<PredicateId, Predicate> predicates;
    IdVector<FunctionId, Function> functions;
    IdVector<ActionId, Action> actions;
    std::vector<Axiom> axioms;
    Variables goal_variables;
    Formula goal;
    int cost_decimals = 0;
    bool minimizes_cost = false;  ///< if false, cost terms only restrict where an action is applicable
};

}  // namespace plansat::pddl
