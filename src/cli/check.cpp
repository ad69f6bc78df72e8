#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/text.hpp"

namespace plansat::cli {

Report run_check(Run& run, const CheckArguments& arguments) {
    const Problem& problem = run.get_problem(true);
    run.extend_stop_timeout();
    const CheckResult result =
        get_value_or_throw(check_problem(problem, run.apply_limits(Limits()), run.get_stop_token()));
    run.add_diagnostics(result.warnings);

    Report report{.text = "The domain has no errors.\n"};
    if (result.task_size) {
        report.text = std::format("No errors. The ground task has {}, {} and {}.\n",
                                  format_quantity(result.task_size->fact_count, "fact"),
                                  format_quantity(result.task_size->operator_count, "operator"),
                                  format_quantity(result.sas_variable_count, "SAS+ variable"));
    }
    std::optional<std::string> reason = result.unsolvability_reason;
    const std::size_t warning_count = problem.get_warnings().size() + result.warnings.size();
    if (reason) {
        report.text += std::format("It is unsolvable: {}\n", *reason);
        if (arguments.strict) report.status = CommandStatus::Unsolvable;
    } else if (arguments.strict && warning_count > 0) {
        reason = std::format("--strict allows no warnings, but the input has {}", warning_count);
        report.text += std::format("Failed: {}.\n", *reason);
        report.status = CommandStatus::InputError;
    }
    report.add_json = [result, reason](Json& json) {
        if (result.task_size) json["task"]["variables"] = result.sas_variable_count;
        if (reason) json["reason"] = *reason;
    };
    return report;
}

}  // namespace plansat::cli
