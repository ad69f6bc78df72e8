// Parts of `--json` and of the page's data.
#pragma once

#include <nlohmann/json.hpp>

#include "explain/formula_statistics.hpp"

namespace plansat::explanation {

using Json = nlohmann::ordered_json;

inline Json convert_statistics(const FormulaStatistics& statistics) {
    Json families = Json::object();
    for (const auto& [family, count] : statistics.families)
        families[std::string(get_choice_name(family_choices, family))] = count;
    return {{"encoding", statistics.encoding->name},
            {"variables", statistics.variables},
            {"clauses", statistics.count_clauses()},
            {"families", std::move(families)}};
}

/// Null for a task that is too large to draw.
Json build_page_graph(const Task& task);

}  // namespace plansat::explanation
