// Why an action never applies, or an atom is never true, in terms of the lifted task.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grounding/schema.hpp"
#include "task/mutex_lookup.hpp"
#include "task/selection.hpp"

namespace plansat {

/// A literal that never holds. An invalid id in `arguments` means that it holds for no object.
struct UnreachableLiteral {
    datalog::LiftedLiteral literal;
    std::vector<pddl::ObjectId> arguments;
    std::string text;
};

struct UnsatisfiedCondition {
    std::string instance{};  ///< the action or axiom, with the arguments that satisfy the longest prefix of
                             ///< its condition
    std::optional<UnreachableLiteral> unreachable{};
    std::string requirement{};  ///< follows the word "needs"
    /// Whether the literal belongs to a disjunction whose other operands are unsatisfiable too.
    bool has_alternatives = false;
};

class UnreachabilityAnalysis {
public:
    /// `task` is the unmodified result of `ground(lifted)`.
    UnreachabilityAnalysis(const pddl::LiftedTask& lifted, const Task& task);

    /// Returns `nullopt` if no cause is found for which `action` is inapplicable.
    std::optional<UnsatisfiedCondition> explain_action(const pddl::Action& action);
    /// One cause for each conjunct of the goal that can never hold.
    std::vector<UnsatisfiedCondition> explain_goal();
    /// The causes for the first few effects or axioms that could make `target` true. Returns `nullopt` if
    /// there is no such effect or axiom.
    std::optional<std::vector<UnsatisfiedCondition>> explain_achievers(const UnreachableLiteral& target);

private:
    class ConditionAnalyzer;

    const pddl::LiftedTask& lifted_;
    /// Only for a task with axioms: `ground` drops derived facts that always hold, which would then look
    /// unreachable.
    std::optional<Task> unpruned_task_;
    const Task& task_;
    datalog::Database database_;  ///< the atoms that can be true
    /// The facts of those atoms; invalid for an atom that is always true.
    IdVector<pddl::PredicateId, IdVector<pddl::TupleId, FactId>> facts_;
    Flags<Literal> reachable_;
    MutexLookup mutexes_;
};

}  // namespace plansat
