// Maps symmetric states to one of them, for duplicate detection (Domshlak, Katz and Shleyfman 2012).
#pragma once

#include "analysis/symmetry.hpp"
#include "search/pruning.hpp"

namespace plansat {

/// Preserves optimality.
class Orbits : public NoPruning {
public:
    explicit Orbits(const Task& task);

    /// Applies swaps while they decrease `state` lexicographically. Most symmetric states become equal, and
    /// no others do.
    void canonicalize(State& state, Work& work) const;

private:
    using SwapId = Id<struct FactSwapTag>;

    JaggedArray<SwapId, std::pair<FactId, FactId>> swaps_;
};

}  // namespace plansat
