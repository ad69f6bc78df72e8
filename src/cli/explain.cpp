#include <format>

#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/result_report.hpp"

namespace plansat::cli {
namespace {

/// The verdict has the keys and the statuses of `solve`, and a spurious model the status of `validate`.
void add_explanation(const ExplainResult& result, Json& json) {
    if (result.verdict) {
        add_result(*result.verdict, json);
        json["status"] =
            get_status_info(result.has_spurious_model ? CommandStatus::Invalid
                                                      : to_command_status(result.verdict->status))
                .name;
    }
    json.update(Json::parse(result.json), true);
}

}  // namespace

Report run_explain(Run& run, const ExplainArguments& arguments) {
    ExplainOptions options = arguments.options;
    options.include_json = run.get_options().json;
    options.include_html = arguments.html_file.has_value();
    get_value_or_throw(check_options(options));
    const Problem& problem = run.get_problem();
    const auto page = arguments.html_file.transform(
        [&](const std::filesystem::path& path) { return run.open_output(path); });

    run.extend_stop_timeout();
    ExplainResult result =
        get_value_or_throw(explain(problem, run.apply_limits(options), run.get_stop_token()));
    Report report;
    if (page) {
        write_file(*page, result.html);
        report.summary = std::format("Wrote the page to {}\n", arguments.html_file->string());
    }
    if (!page || !is_standard_output(*arguments.html_file)) report.text = result.text;
    report.add_json = std::bind_front(add_explanation, std::move(result));
    return report;
}

}  // namespace plansat::cli
