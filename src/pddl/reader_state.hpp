// The state that the section readers share: the task under construction, and its name tables.
#pragma once

#include <bitset>
#include <format>
#include <map>
#include <optional>

#include "pddl/lifted_task.hpp"
#include "pddl/tree.hpp"
#include "util/checked_growth.hpp"
#include "util/decimal.hpp"
#include "util/diagnostic_reporter.hpp"
#include "util/suggestion.hpp"
#include "util/text.hpp"

namespace plansat::pddl {

/// Maps the symbols of one namespace to ids. PDDL lets a type, an object and a predicate share a name.
template <class I>
class NameTable {
public:
    I operator[](Symbol name) const { return name.index() < ids_.size() ? ids_[name] : I(); }
    void set(Symbol name, I id) {
        extend_checked(ids_, name.index() + std::size_t{1});
        ids_[name] = id;
    }

private:
    IdVector<Symbol, I> ids_;
};

/// The language features that `:requirements` should declare.
enum class Feature {
    Typing,
    Negation,
    Disjunction,
    Equality,
    Exists,
    Forall,
    ConditionalEffects,
    Derived,
    ActionCosts
};
inline constexpr std::size_t feature_count = 9;
using Features = std::bitset<feature_count>;

/// A declared type has parents; an `either` has members.
struct TypeHierarchyNode {
    std::vector<TypeId> parents{};
    std::vector<TypeId> members{};
    std::vector<TypeId> ancestors{};  ///< sorted, including the type itself; computed on first use
};

/// A number with its source position. It is scaled once the decimal count of the whole task is known.
struct NumberLiteral {
    Decimal value;
    Position position;
};

struct ReaderState {
    ReaderState(SymbolTable& symbol_table, DiagnosticReporter& diagnostic_reporter)
        : symbols(symbol_table), reporter(diagnostic_reporter) {}

    void report_error(Expr expr, const std::string& message);
    void report_warning(Expr expr, const std::string& message);
    void report_unsupported(Expr expr, const std::string& feature);
    /// Reports "expected `description`, but found ...".
    void report_unexpected(Expr found, std::string_view description);
    /// Returns whether `list` has `count` items after its head, and reports an error otherwise.
    bool check_argument_count(Expr list, std::size_t count, std::string_view description);
    std::optional<NumberLiteral> read_number(Expr word);

    /// Reports `name` as undeclared, and suggests the most similar name in `declared`.
    template <class Named>
    void report_undeclared(std::string_view kind, Symbol name, Expr expr,
                           const std::vector<Named>& declared) {
        if (is_muted || reporter.is_full(Severity::Error)) return;
        const auto [hint, is_new] = hints_.try_emplace({kind, name});
        if (is_new) {
            Suggestion suggestion(symbols[name]);
            for (const Named& declaration : declared) {
                check_limits(200);
                suggestion.consider(declaration.name);
            }
            hint->second = suggestion.get_hint();
        }
        report_error(expr, std::format("undeclared {} {}{}", kind, quote_text(symbols[name]), hint->second));
    }

    SymbolTable& symbols;
    DiagnosticReporter& reporter;
    /// Suppresses messages inside a section with unbalanced parentheses, where they would be follow-up
    /// errors.
    bool is_muted = false;

    LiftedTask task;
    NameTable<TypeId> types;
    NameTable<ObjectId> objects;
    NameTable<PredicateId> predicates;
    NameTable<FunctionId> functions;
    NameTable<VariableId> variables;  ///< those in scope
    NameTable<ActionId> actions;
    IdVector<TypeId, TypeHierarchyNode> type_hierarchy;
    IdVector<ObjectId, TypeId> object_types;
    Features declared_features;

    IdVector<ActionId, std::vector<NumberLiteral>> action_costs;
    IdVector<FunctionId, std::vector<NumberLiteral>> function_values;
    std::optional<Position> first_cost_position;
    bool has_problem = false;
    bool has_metric = false;
    bool minimizes_cost = false;

private:
    /// The spelling suggestion for each kind and undeclared name.
    std::map<std::pair<std::string_view, Symbol>, std::string> hints_;
};

inline constexpr TypeId object_type{0};
inline constexpr std::string_view total_cost = "total-cost";

/// Whether `word` is a keyword of conditions or effects, and so cannot name a predicate.
bool is_connective(std::string_view word);

}  // namespace plansat::pddl
