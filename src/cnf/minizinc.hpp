// Writes a formula as a readable MiniZinc model: an array over time for each proposition, operator and
// auxiliary variable, the constraints grouped by family, and an output item that prints a plan file.
#pragma once

#include "cnf/dimacs.hpp"

namespace plansat {

/// `add_formula` writes the whole formula into a sink. It is called once for each family, so that memory does
/// not grow with the horizon.
void write_minizinc(const VariableMap& variable_map, FormulaSize size,
                    const std::function<void(ClauseSink&)>& add_formula, const ChunkWriter& write);

}  // namespace plansat
