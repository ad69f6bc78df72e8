#include <format>

#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/output_format.hpp"

namespace plansat::cli {
namespace {

constexpr std::string_view horizon_placeholder = "{horizon}";
constexpr std::array<FormatExtension, 5> formula_formats{
    {{"dimacs", ".cnf"}, {"dimacs", ".dimacs"}, {"icnf", ".icnf"}, {"wcnf", ".wcnf"}, {"minizinc", ".mzn"}}};

std::string get_formula_path(const EncodeArguments& arguments, int horizon) {
    return boost::replace_all_copy(arguments.output.string(), horizon_placeholder, std::to_string(horizon));
}

}  // namespace

Report run_encode(Run& run, const EncodeArguments& arguments) {
    HorizonRange range = arguments.horizons;
    check_usage(range.last.has_value(), "--horizon: encode needs a range with an end, such as 0..10");
    EncodeOptions options = arguments.options;
    options.compression = select_compression(arguments.output);
    options.format = select_output_format(arguments.output, arguments.format, formula_formats,
                                          options.compression.has_value());
    const bool has_placeholder = arguments.output.string().contains(horizon_placeholder);
    const bool is_incremental = options.format == "icnf";
    check_usage(range.first == range.last || has_placeholder || is_incremental,
                "a range of horizons needs -o FILE with {horizon} in its name, or --format icnf");
    check_usage(range.first == range.last || !has_placeholder || !is_incremental,
                "icnf holds a range of horizons in one file: leave {horizon} out of -o FILE");
    // Fails at once if the last horizon is too large, before any path of a long range is tested.
    options.last_horizon = range.last;
    if (is_incremental) {
        // One file holds the whole range.
        options.horizon_stride = range.stride;
        range.last = range.first;
    }
    get_value_or_throw(check_options(options));
    run.check_output_writable(get_formula_path(arguments, range.first));

    bool are_paths_checked = false;
    const auto check_paths = [&] {
        if (std::exchange(are_paths_checked, true)) return;
        for (auto horizon = range.get_next(range.first); horizon; horizon = range.get_next(*horizon))
            run.check_output_writable(get_formula_path(arguments, *horizon));
    };

    Json report;
    for (std::optional<int> horizon = range.first; horizon; horizon = range.get_next(*horizon)) {
        options.horizon = *horizon;
        const std::string path = get_formula_path(arguments, *horizon);
        OutputFile output = run.open_output(path);
        const auto write = [&](std::string_view chunk) {
            check_paths();
            get_value_or_throw(output.write(chunk));
        };
        const EncodeResult result = get_value_or_throw(
            encode(run.get_problem(), run.apply_limits(options), write, run.get_stop_token()));
        get_value_or_throw(output.commit());
        const int file_horizon = is_incremental ? *options.last_horizon : *horizon;
        run.get_log().write(std::format(
            "Horizon {}: {} variables, {} clauses{}\n", file_horizon, result.variable_count,
            result.clause_count, is_incremental ? std::format(", {} queries", result.query_count) : ""));
        report["encoding"] = result.encoding;
        report["files"].push_back({{"file", path},
                                   {"horizon", file_horizon},
                                   {"variables", result.variable_count},
                                   {"clauses", result.clause_count}});
        if (is_incremental) report["files"].back()["queries"] = result.query_count;
    }
    return {.add_json = [report = std::move(report)](Json& json) { json.update(report); }};
}

}  // namespace plansat::cli
