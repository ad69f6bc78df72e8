// The validated content of a .sas file, in terms of variables and values.
#pragma once

#include <string_view>

#include "plansat/error.hpp"
#include "task/flags.hpp"
#include "task/task.hpp"
#include "util/source.hpp"

namespace plansat::sas {

using VarId = Id<struct VarTag>;
/// Numbers the values of all variables, one variable after the other.
using ValueId = Id<struct ValueTag>;
using ConditionId = Id<struct ConditionTag>;

struct Variable {
    std::string_view name;
    std::int64_t layer = -1;  ///< not negative for a derived variable
    IdRange<ValueId> values{0};
    ValueId initial{};  ///< the default, for a derived variable

    bool is_derived() const { return layer >= 0; }
};

struct Value {
    std::string_view name;
    VarId variable;
};

/// An effect or an axiom.
struct Assignment {
    ConditionId condition;
    ValueId value;
};

/// Its names view the source's text.
struct File {
    IdVector<VarId, Variable> variables;
    IdVector<ValueId, Value> values;
    JaggedArray<GroupId, ValueId> declared_groups;
    std::vector<ValueId> goal;

    /// Each is sorted and has no duplicates. Condition 0 is empty.
    JaggedArray<ConditionId, ValueId> conditions;
    IdVector<OpId, std::string_view> operator_names;
    IdVector<OpId, Cost> costs;
    IdVector<OpId, ConditionId> preconditions;  ///< including the prevail conditions
    JaggedArray<OpId, Assignment> effects;      ///< sorted by variable, then in the order of the file
    std::vector<Assignment> axioms;             ///< without those that only restate a default

    VarId get_variable(ValueId value) const { return values[value].variable; }
    /// The value of `variable` in the sorted `condition`, or an invalid id.
    ValueId find_value(std::span<const ValueId> condition, VarId variable) const;
};

File parse_file(const Source& source, Diagnostics& diagnostics);

/// Those of the file's mutex groups that induction over the operators confirms. Each is sorted, spans
/// several variables, and holds only values for which `eligible` is set.
JaggedArray<GroupId, ValueId> verify_mutex_groups(const File& file, const Flags<ValueId>& eligible);

}  // namespace plansat::sas
