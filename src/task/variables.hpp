#pragma once

#include "task/selection.hpp"

namespace plansat {

using VarId = Id<struct VarTag>;

struct Assignment {
    VarId variable{};
    std::uint32_t value = 0;
    auto operator<=>(const Assignment&) const = default;
};

/// SAS+ variables. Each basic fact is a value of exactly one; the facts of a variable exclude each other.
struct Variables {
    JaggedArray<VarId, FactId> facts;  ///< value `i` is the `i`th fact
    /// Whether all the facts can be false. That is one more value, the last.
    Flags<VarId> has_none;
    IdVector<FactId, Assignment> fact_assignments;  ///< a derived fact has no valid variable

    std::size_t size() const { return facts.size(); }
    IdRange<VarId> get_ids() const { return facts.get_ids(); }
    std::uint32_t get_none_value(VarId variable) const {
        return static_cast<std::uint32_t>(facts[variable].size());
    }
    std::uint32_t get_domain_size(VarId variable) const {
        return get_none_value(variable) + has_none[variable];
    }
};

}  // namespace plansat
