// A `SolveResult` as a summary and as JSON.
#pragma once

#include "cli/run.hpp"

namespace plansat::cli {

std::vector<std::string> list_proven_names(Proven proven);

std::string format_horizon(const HorizonReport& report);

/// The keys `plan`, `length`, `cost` and, if it has any, `steps`.
Json convert_plan(const Plan& plan);

/// All keys but `status` and `seconds`.
void add_result(const SolveResult& result, Json& json);

Report make_result_report(const Run& run, SolveResult result, bool show_steps);

}  // namespace plansat::cli
