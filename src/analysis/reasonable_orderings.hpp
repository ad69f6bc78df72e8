// Reasonable orderings of landmarks, approximated as by Hoffmann, Porteous and Sebastia (2004).
#pragma once

#include "analysis/landmarks.hpp"

namespace plansat {

/// Computes `Landmarks::reasonable` from the other fields, and adds its cost to `work`. Every row is empty if
/// that cost exceeds `budget`.
JaggedArray<LandmarkId, LandmarkId> compute_reasonable_orderings(
    const RelaxedTask& relaxed, const JaggedArray<AtomId, RelaxedId>& achievers, const State& state,
    const Landmarks& landmarks, Work budget, Work& work);

}  // namespace plansat
