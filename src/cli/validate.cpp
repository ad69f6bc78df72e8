#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/text.hpp"

namespace plansat::cli {
namespace {

std::string format_validation(const ValidateResult& result) {
    std::string text;
    for (std::size_t i = 0; i < result.trace.size(); ++i) {
        text += std::format("{}. {}\n", i + 1, result.plan.actions[i]);
        for (const std::string& atom : result.trace[i].deleted) text += std::format("    - {}\n", atom);
        for (const std::string& atom : result.trace[i].added) text += std::format("    + {}\n", atom);
    }
    if (!result.is_valid) return text + std::format("The plan is invalid: {}\n", result.reason);
    return text + std::format("The plan is valid: {}, cost {}.\n",
                              format_quantity(result.plan.actions.size(), "action"), result.plan.exact_cost);
}

void add_validation(const ValidateResult& result, Json& json) {
    if (result.is_valid) {
        json["length"] = result.plan.actions.size();
        json["cost"] = make_exact_number(result.plan.exact_cost);
    } else {
        if (result.failed_step) json["failed_step"] = *result.failed_step;
        json["reason"] = result.reason;
    }
    for (const auto& [action, changes] : std::views::zip(result.plan.actions, result.trace))
        json["trace"].push_back({{"action", action}, {"deleted", changes.deleted}, {"added", changes.added}});
}

}  // namespace

Report run_validate(Run& run, const ValidateArguments& arguments) {
    const Problem& problem = run.get_problem();
    ValidateResult result = get_value_or_throw(validate_plan_file(
        problem, arguments.plan_file, run.apply_limits(arguments.options), run.get_stop_token()));
    run.add_diagnostics(result.warnings);
    return {.status = result.is_valid ? CommandStatus::Valid : CommandStatus::Invalid,
            .text = format_validation(result),
            .add_json = std::bind_front(add_validation, std::move(result))};
}

}  // namespace plansat::cli
