#include "plansat/validate.hpp"

#include "api/call.hpp"
#include "api/choices.hpp"
#include "api/problem_data.hpp"
#include "platform/read_source.hpp"
#include "util/diagnostic_reporter.hpp"
#include "validation/check_plan.hpp"

namespace plansat {
namespace {

std::expected<ValidateResult, Error> validate_source(const Problem& problem,
                                                     const std::function<Source(Diagnostics&)>& load_plan,
                                                     const ValidateOptions& options,
                                                     const std::stop_token& stop_token) {
    return call_with_limits(options, stop_token, [&](Diagnostics& diagnostics) {
        const auto encoding = parse_choice("--encoding", encoding_choices, options.encoding);
        Validation validation = validate_plan_source(
            problem.get_data().get_whole_input(), load_plan(diagnostics),
            {.trace = options.trace,
             .semantics = encoding ? (*encoding)->semantics : StepSemantics::Simultaneous},
            diagnostics);
        ValidateResult result{.is_valid = validation.valid,
                              .failed_step = validation.failed_step,
                              .reason = validation.reason,
                              .trace = validation.trace,
                              .warnings = diagnostics};
        result.plan = make_plan(std::move(validation), {});
        return result;
    });
}

}  // namespace

std::expected<ValidateResult, Error> validate_plan(const Problem& problem, std::string_view plan_text,
                                                   const ValidateOptions& options,
                                                   const std::stop_token& stop_token) {
    const auto load_plan = [&](Diagnostics& diagnostics) {
        check_source_size("plan", plan_text.size(), diagnostics);
        return make_source("plan", std::string(plan_text));
    };
    return validate_source(problem, load_plan, options, stop_token);
}

std::expected<ValidateResult, Error> validate_plan(const Problem& problem, const Plan& plan,
                                                   const ValidateOptions& options,
                                                   const std::stop_token& stop_token) {
    return validate_plan(problem, format_plan(plan, true), options, stop_token);
}

std::expected<ValidateResult, Error> validate_plan_file(const Problem& problem,
                                                        const std::filesystem::path& plan_file,
                                                        const ValidateOptions& options,
                                                        const std::stop_token& stop_token) {
    return validate_source(
        problem, [&](Diagnostics& diagnostics) { return read_source(plan_file, diagnostics); }, options,
        stop_token);
}

}  // namespace plansat
