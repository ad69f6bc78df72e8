#include "api/call.hpp"
#include "api/problem_data.hpp"
#include "plansat/solve.hpp"
#include "plansat/version.hpp"

namespace plansat {
namespace {

/// Without a time limit: the table of a hard task is done in under a minute.
constexpr Seconds default_row_time{3};

std::vector<ComparisonRow> list_rows() {
    std::vector<ComparisonRow> rows;
    const auto add_search = [&](const std::string& search, const std::optional<std::string>& heuristic) {
        rows.push_back({heuristic ? search + ' ' + *heuristic : search,
                        {.engine = "search", .search = search, .heuristic = heuristic},
                        {}});
    };
    add_search("bfs", std::nullopt);
    for (const std::string& heuristic : list_choices(ChoiceOption::Heuristic)) add_search("astar", heuristic);
    add_search("gbfs", "ff");
    add_search("ehc", "ff");
    for (const std::string& encoding : list_choices(ChoiceOption::Encoding))
        rows.push_back({encoding, {.engine = "sat", .horizon = HorizonRange(), .encoding = encoding}, {}});
    return rows;
}

}  // namespace

std::expected<Comparison, Error> compare(const Problem& problem, const Limits& limits,
                                         const std::stop_token& stop_token) {
    const Stopwatch total_time;
    const auto grounded =
        call_with_limits(limits, stop_token, [&](Diagnostics&) { problem.get_data().get_task(); });
    if (!grounded) return std::unexpected(grounded.error());

    Comparison comparison;
    std::vector<ComparisonRow> rows = list_rows();
    for (ComparisonRow& row : rows) {
        // One share is kept back for the caller's report.
        const auto share_count = static_cast<double>(rows.size() - comparison.rows.size() + 1);
        row.options.time_limit = limits.time_limit
                                     ? (*limits.time_limit - total_time.get_elapsed()) / share_count
                                     : default_row_time;
        row.options.memory_limit = limits.memory_limit;
        row.options.threads = 1;
        const Stopwatch row_time;
        row.result = solve(problem, row.options, stop_token);
        row.time = row_time.get_elapsed();
        if (stop_token.stop_requested()) {
            comparison.stop_reason = Status::Interrupted;
            break;
        }
        if (!row.result && row.result.error().kind == ErrorKind::Internal)
            return std::unexpected(row.result.error());
        comparison.rows.push_back(std::move(row));
    }
    return comparison;
}

}  // namespace plansat
