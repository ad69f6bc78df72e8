// Counts the variables and clauses of a formula, by family.
#pragma once

#include <map>

#include "encodings/formula.hpp"

namespace plansat::explanation {

/// Only the families that have constraints.
using FamilyCounts = std::map<Family, std::int64_t>;

struct FormulaStatistics {
    const EncodingDefinition* encoding = &psc_encoding;
    std::int64_t variables = 0;
    FamilyCounts families{};

    std::int64_t count_clauses() const;
};

/// The running time does not grow with `horizon`.
FormulaStatistics compute_statistics(Formula& formula, int horizon);
/// The statistics of each horizon from 0 to `max_horizon`.
std::vector<FormulaStatistics> compute_statistics_by_horizon(Formula& formula, int max_horizon);

/// Whether the encoding can be built in about a second. Textbook encodings are quadratic.
bool is_within_size_limit(const Task& task, const EncodingDefinition* encoding, bool as_written = false);

/// A complete formula in each encoding; none for those that are not affordable.
std::vector<std::unique_ptr<Formula>> build_all_encodings(const Task& task);

/// The number of variables of each kind in one state and one step.
std::map<VariableKind, std::int64_t> count_variables_by_kind(const Formula& formula);

}  // namespace plansat::explanation
