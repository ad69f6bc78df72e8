#pragma once

#include "pddl/reader_state.hpp"

namespace plansat::pddl {

/// Reads the atoms and formulas of one action, axiom, goal or initial state, and numbers its variables. After
/// an error it returns a placeholder, so that reading continues.
class Scope {
public:
    Scope(ReaderState& state, Variables& variables) : state_(state), variables_(variables) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { unbind_variables(shadowed_.size()); }

    /// Brings a typed list of variables into scope.
    std::vector<VariableId> bind_variables(ExprRange declarations);
    /// Like `bind_variables`, for a list in parentheses.
    std::vector<VariableId> bind_variable_list(Expr list);
    /// Removes the `count` most recently bound variables from the scope.
    void unbind_variables(std::size_t count);

    Formula read_formula(Expr expr);
    /// Whether `expr` is unambiguously an atom. Words such as `at` and `assign` may name predicates.
    bool is_atom(Expr expr) const;
    bool read_atom(Expr expr, Atom& atom);
    /// Reads `(function term ...)`.
    std::optional<CostTerm> read_function_term(Expr expr);

private:
    bool read_terms(Expr list, std::size_t arity, std::string_view kind, std::vector<Term>& terms);
    std::optional<Term> read_term(Expr expr);
    /// Whether `word` is an undeclared name in a domain that is read without a problem.
    bool may_be_problem_object(Expr word) const;
    /// The new object has no type, and so is compatible with every parameter.
    ObjectId declare_problem_object(Expr word);
    void report_unknown_term(Expr word);
    void check_types(Expr expr, const Atom& atom);
    Formula read_junction(Expr expr, Formula::Kind kind);
    Formula read_negation(Expr expr);
    Formula read_implication(Expr expr);
    Formula read_quantifier(Expr expr, Formula::Kind kind);
    Formula read_equality(Expr expr);

    struct ShadowedBinding {
        Symbol name;
        VariableId outer_variable;
    };

    ReaderState& state_;
    Variables& variables_;
    std::vector<ShadowedBinding> shadowed_;
};

}  // namespace plansat::pddl
