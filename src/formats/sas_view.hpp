// A view of a task in the SAS+ formalism (Bäckström and Nebel 1995).
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "task/variables.hpp"

namespace plansat {

struct SasEffect {
    VarId variable;
    std::optional<std::uint32_t> old_value;  ///< the precondition on the variable, if there is one
    std::uint32_t new_value = 0;
    std::vector<Assignment> conditions{};
};

struct SasOperator {
    std::vector<Assignment> prevail;  ///< the preconditions on variables that it does not assign
    /// Sorted by variable. If several effects on one variable fire, the last takes precedence.
    std::vector<SasEffect> effects;
};

/// Each derived fact has an extra variable after the given `variables`: value 0 is true, and value 1 is
/// false. No condition may negate a fact that shares its variable, which `Grouping::Plain` guarantees.
class SasView {
public:
    SasView(const Task& task, const Variables& variables);

    IdRange<VarId> get_ids() const { return IdRange<VarId>(variables_.size() + derived_.size()); }
    std::span<const FactId> get_facts(VarId variable) const;
    std::uint32_t get_domain_size(VarId variable) const;
    std::uint32_t get_value(const State& state, VarId variable) const;
    /// The fact, its negation, or "none of these".
    std::string get_text(Assignment assignment) const;

    Assignment to_assignment(Literal literal) const;
    /// Sorted. Nothing if `literals` require two values of one variable.
    std::optional<std::vector<Assignment>> to_assignments(std::span<const Literal> literals) const;
    /// Nothing for an operator that can never apply, or never changes a variable.
    std::optional<SasOperator> build_operator(OpId op) const;

private:
    void add_effect(Literal result, std::span<const Literal> condition,
                    std::span<const Assignment> precondition, std::vector<SasEffect>& effects) const;
    bool is_delete(const SasEffect& effect) const {
        return effect.new_value == variables_.get_none_value(effect.variable);
    }
    void resolve_conflicts(std::vector<SasEffect>& effects) const;

    const Task& task_;
    const Variables& variables_;
    std::vector<FactId> derived_;
    IdVector<FactId, Assignment> fact_assignments_;
};

}  // namespace plansat
