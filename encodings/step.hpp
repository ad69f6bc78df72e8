// The variables that an encoding writes its clauses over: those of one state and of one step.
#pragma once

#include <cassert>

#include "cnf/exclusion.hpp"
#include "task/task.hpp"

namespace plansat {

/// An operator or a conditional effect. The ids of the effects follow those of the operators.
using CauseId = Id<struct CauseTag>;

enum class VariableKind : std::uint8_t {
    Fact,
    Operator,
    Effect,             ///< this conditional effect fires
    NoOp,               ///< this fact is carried over
    ChainAux,           ///< an earlier operator of the step makes this literal false
    IntermediateValue,  ///< the intermediate value of this fact within the step
    AtMostOneAux,       ///< an earlier member of a group is true
    AxiomUsed,          ///< this axiom derives its head
    RankBit,            ///< of this fact
    RankLess,           ///< a comparison of ranks for this axiom
    LexLeaderAux,       ///< a comparison with the image under a symmetry
    PendingLandmark,    ///< the plan must still use an operator of a landmark
    LandmarkCount,      ///< a bit of the unary count of pending landmarks
    GoalReached,        ///< lets a solver assume the goal at any time
};

/// What a variable represents. `kind` determines the id type of `subject`.
struct VariableMeaning {
    VariableKind kind = VariableKind::Fact;
    std::uint32_t subject = 0;
};

class StateVariables {
public:
    explicit StateVariables(std::int32_t first) : first_(first) {}

    Lit operator[](FactId fact) const { return Lit(first_ + static_cast<std::int32_t>(fact.index())); }
    Lit operator[](Literal literal) const {
        return literal.is_positive() ? (*this)[literal.get_fact()] : ~(*this)[literal.get_fact()];
    }

private:
    std::int32_t first_;
};

class ActionVariables {
public:
    ActionVariables(std::int32_t first, std::size_t operator_count)
        : first_(first), operator_count_(operator_count) {}

    Lit operator[](CauseId cause) const { return Lit(first_ + static_cast<std::int32_t>(cause.index())); }
    Lit operator[](OpId op) const { return (*this)[CauseId(op.index())]; }
    Lit operator[](EffectId effect) const { return (*this)[CauseId(operator_count_ + effect.index())]; }

    /// The operator of `lit`; invalid if `lit` belongs to a conditional effect.
    OpId get_operator(Lit lit) const {
        assert(lit.get_variable() >= first_);
        const auto index = static_cast<std::size_t>(lit.get_variable() - first_);
        return index < operator_count_ ? OpId(index) : OpId();
    }

    template <class I>
    std::vector<Lit> any_of(std::span<const I> causes) const {
        std::vector<Lit> lits;
        lits.reserve(causes.size());
        for (const I cause : causes) lits.push_back((*this)[cause]);
        return lits;
    }

private:
    std::int32_t first_;
    std::size_t operator_count_;
};

/// Allocates the variables of time 0, and records their meanings.
class VariableAllocator {
public:
    Lit allocate(VariableKind kind, std::uint32_t subject = 0) {
        meanings_.push_back({kind, subject});
        return Lit(get_count());
    }
    VariableFactory make_factory(VariableKind kind, std::uint32_t subject = 0) {
        return [this, kind, subject] { return allocate(kind, subject); };
    }
    std::int32_t get_count() const { return static_cast<std::int32_t>(meanings_.size()); }
    VariableMeaning get_meaning(std::int32_t variable) const {
        assert(variable >= 1 && variable <= get_count());
        return meanings_[static_cast<std::size_t>(variable - 1)];
    }

private:
    std::vector<VariableMeaning> meanings_;
};

/// The variables of one step: the state before it, its operators and effects, and the state after it.
struct Step {
    StateVariables current;
    ActionVariables actions;
    StateVariables next;
    VariableAllocator& allocator;
};

}  // namespace plansat
