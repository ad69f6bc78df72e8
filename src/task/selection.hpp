#pragma once

#include <cstdint>

#include "task/flags.hpp"
#include "task/task.hpp"

namespace plansat {

/// A subset of a task's facts, operators, conditional effects and axioms.
struct Selection {
    Flags<FactId> facts;
    Flags<OpId> operators;
    Flags<EffectId> conditional_effects;
    Flags<AxiomId> axioms;

    /// Selects nothing.
    explicit Selection(const Task& task);
    bool is_everything() const;
};

/// The task restricted to `selection`, with the same order and names. A condition on an unselected fact
/// counts as satisfied. Effects on such a fact and its axioms are removed, as are operators that are left
/// without effects.
Task restrict_to(const Task& task, const Selection& selection);

}  // namespace plansat
