#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/process_limits.hpp"
#include "cli/result_report.hpp"
#include "cli/text.hpp"

namespace plansat::cli {
namespace {

Json convert_row(const ComparisonRow& row) {
    Json json{{"name", row.name}, {"engine", *row.options.engine}};
    if (row.options.encoding) json["encoding"] = *row.options.encoding;
    if (row.options.search) json["search"] = *row.options.search;
    if (row.options.heuristic) json["heuristic"] = *row.options.heuristic;
    json["status"] =
        get_status_info(row.result ? to_command_status(row.result->status) : CommandStatus::Unsupported).name;
    const SolveResult result = row.result.value_or(SolveResult());
    if (result.plan) {
        json["length"] = result.plan->actions.size();
        json["cost"] = make_exact_number(result.plan->exact_cost);
        json["proven"] = list_proven_names(result.proven);
    }
    if (!result.horizons.empty()) {
        json[result.plan ? "steps" : "refuted"] = result.horizons.back().horizon;
        json["variables"] = result.horizons.back().variable_count;
        json["clauses"] = result.horizons.back().clause_count;
    }
    if (result.search_statistics) {
        json["expanded"] = result.search_statistics->expanded;
        json["generated"] = result.search_statistics->generated;
    }
    if (!row.result) json["reason"] = row.result.error().message;
    json["seconds"] = row.time.count();
    return json;
}

std::vector<std::string> list_cells(const Json& row) {
    const auto get_cell = [&](const char* key) { return row.contains(key) ? format_json(row[key]) : "-"; };
    const std::string proven = join_words(row.value("proven", std::vector<std::string>()), ",");
    return {row["name"],
            row["status"],
            get_cell("length"),
            get_cell("cost"),
            row.contains("refuted") ? '>' + get_cell("refuted") : get_cell("steps"),
            proven.empty() ? "-" : proven,
            get_cell("variables"),
            get_cell("clauses"),
            get_cell("expanded"),
            get_cell("generated"),
            std::format("{:.3f}", row["seconds"].get<double>())};
}

/// The first column is left-aligned, and the others right-aligned.
std::string format_table(const Json& rows) {
    std::vector<std::vector<std::string>> lines{{"method", "result", "length", "cost", "steps", "proven",
                                                 "variables", "clauses", "expanded", "generated", "seconds"}};
    std::string reasons;
    for (const Json& row : rows) {
        lines.push_back(list_cells(row));
        if (row.contains("reason"))
            reasons += std::format("{}: {}\n", lines.back().front(), row["reason"].get<std::string>());
    }
    std::vector<std::size_t> widths(lines.front().size());
    for (const std::vector<std::string>& cells : lines) {
        for (auto [width, cell] : std::views::zip(widths, cells)) width = std::max(width, cell.size());
    }
    std::string text;
    for (const std::vector<std::string>& cells : lines) {
        text += std::format("  {:<{}}", cells.front(), widths.front());
        for (std::size_t i = 1; i < cells.size(); ++i) text += std::format("  {:>{}}", cells[i], widths[i]);
        text += '\n';
    }
    return text + reasons;
}

}  // namespace

Report run_compare(Run& run) {
    const Problem& problem = run.get_problem();
    // A row must meet the library's limit, which ends the row, before the kernel's, which ends the command.
    raise_memory_limit(2 * run.get_memory_limit(), 4);
    Limits limits = run.apply_limits(Limits());
    limits.memory_limit = run.get_memory_limit();
    run.extend_stop_timeout();
    const Comparison comparison = get_value_or_throw(compare(problem, limits, run.get_stop_token()));

    Json rows = Json::array();
    for (const ComparisonRow& row : comparison.rows) rows.push_back(convert_row(row));
    Report report{.text = format_table(rows), .add_json = [rows](Json& json) { json["rows"] = rows; }};
    if (comparison.stop_reason) {
        report.status = to_command_status(run.resolve_stop_status(*comparison.stop_reason));
        report.summary = std::format("{}\n", get_status_info(report.status).sentence);
    }
    return report;
}

}  // namespace plansat::cli
