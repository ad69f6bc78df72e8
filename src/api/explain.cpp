#include "plansat/explain.hpp"

#include <nlohmann/json.hpp>

#include "api/call.hpp"
#include "api/choices.hpp"
#include "api/problem_data.hpp"
#include "explain/explanation.hpp"

namespace plansat {
namespace {

/// With a filter, the user expects every match, short of flooding the terminal.
constexpr std::size_t filtered_line_limit = 1000;
/// A page uses up to eight work budgets, and on hard formulas a unit of work takes four times its nominal
/// time.
constexpr double budgets_per_time_limit = 40;

explanation::Options resolve_options(const ExplainOptions& options) {
    using explanation::Section;
    check_usage(options.horizon.value_or(0) >= 0 && options.step.value_or(0) >= 0,
                "--horizon and --step: expected 0 or more");
    check_usage(options.limit.value_or(1) >= 1, "--limit: expected 1 or more");
    explanation::Options resolved{
        .encoding = parse_choice("--encoding", encoding_choices, options.encoding),
        .horizon = options.horizon,
        .drop = parse_choice("--drop", family_choices, options.drop),
        .as_written = options.as_written,
        .filter = {.family = parse_choice("--family", family_choices, options.family),
                   .step = options.step,
                   .name = options.name}};
    check_as_written(options.as_written, resolved.encoding);
    for (const std::string& name : options.show)
        resolved.sections.insert(parse_choice("--show", explanation::section_choices, name));

    const bool has_filter = options.family || options.step || options.name;
    if (resolved.sections.empty() && has_filter) resolved.sections = {Section::Constraints};
    if (resolved.sections.empty() && options.include_html && !options.include_json)
        resolved.sections = {Section::Verdict};
    check_usage(
        !has_filter || resolved.sections.contains(Section::Constraints) ||
            (!options.family && !options.step &&
             (resolved.sections.contains(Section::Model) || resolved.sections.contains(Section::Sas))),
        "--family, --step and --name pick constraints, which this --show leaves out");
    if (has_filter) resolved.limit = filtered_line_limit;
    if (options.limit) resolved.limit = static_cast<std::size_t>(*options.limit);
    if (options.time_limit) {
        const std::chrono::duration<double, std::milli> share =
            std::clamp(*options.time_limit, Seconds(0), Seconds(INT32_MAX)) / budgets_per_time_limit;
        resolved.work_limit =
            std::max(resolved.work_limit, static_cast<Work>(share.count() * work_per_millisecond));
    }
    return resolved;
}

SolveResult make_verdict(const explanation::Explanation& view) {
    SolveResult verdict{.plan = view.analysis->plan};
    if (view.analysis->result == SatResult::Unsat) verdict.status = Status::NoPlanWithinBound;
    if (view.unsolvability_reason) verdict.status = Status::Unsolvable;
    if (verdict.plan) verdict.status = Status::Solved;
    return verdict;
}

}  // namespace

std::expected<void, Error> check_options(const ExplainOptions& options) {
    return call_with_limits(Limits(), {}, [&](Diagnostics&) { resolve_options(options); });
}

std::expected<ExplainResult, Error> explain(const Problem& problem, const ExplainOptions& options,
                                            const std::stop_token& stop_token) {
    return call_with_limits(options, stop_token, [&](Diagnostics&) {
        const explanation::Options resolved = resolve_options(options);
        explanation::Explanation view(problem.get_data().input, problem.get_data().get_task(), resolved);
        ExplainResult result;
        if (options.include_html) result.html = explanation::render_page(view);
        result.text = explanation::render_text(view);
        if (view.analysis) {
            result.verdict = make_verdict(view);
            result.has_spurious_model = view.analysis->is_spurious();
        }
        if (options.include_json) {
            nlohmann::ordered_json json;
            explanation::add_json(view, json);
            result.json = json.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
        }
        return result;
    });
}

}  // namespace plansat
