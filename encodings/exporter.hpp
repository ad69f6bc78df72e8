#pragma once

#include "analysis/analyses.hpp"
#include "encodings/formula.hpp"

namespace plansat {

struct ExportOptions {
    const EncodingDefinition* encoding = &forall_encoding;
    bool plain = false;
    std::optional<Family> drop{};
    bool as_written = false;
    bool break_symmetries = false;  ///< removes plans; needs `supports_symmetry_breaking(encoding)`

    bool operator==(const ExportOptions&) const = default;
};

/// The subtask of `whole_task` to which `encoding` is applied.
Task prune_for_encoding(const Task& whole_task, const EncodingDefinition* encoding);

/// Writes the formulas of one task, at any horizon.
class Exporter {
public:
    Exporter(const Task& whole_task, std::string input_hash, const ExportOptions& options);

    const ExportOptions& get_options() const { return options_; }
    Formula& get_formula() { return formula_; }
    /// Streams the formula. Memory does not grow with the horizon.
    FormulaSize write_dimacs(int horizon, const ChunkWriter& write);
    FormulaSize write_minizinc(int horizon, const ChunkWriter& write);
    /// The steps up to `horizons.last`, and for each horizon a query that assumes the goal at that time. This
    /// requires that idle steps extend every model of a smaller horizon.
    FormulaSize write_icnf(const HorizonRange& horizons, const ChunkWriter& write);
    /// Adds a soft clause for each step and each operator whose cost is not 0.
    FormulaSize write_wcnf(int horizon, const ChunkWriter& write);
    /// Throws if the weights of `write_wcnf` would sum to more than `max_weight_sum`.
    void check_weight_sum(int horizon) const;

private:
    void set_header(std::string_view format, Dialect dialect, const HorizonRange& horizons);

    ExportOptions options_;
    Task task_;
    Formula formula_;
    VariableMap variable_map_;
};

}  // namespace plansat
