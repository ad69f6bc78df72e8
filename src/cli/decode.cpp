#include <format>
#include <fstream>
#include <iostream>

#include "cli/commands.hpp"
#include "cli/plan_file.hpp"
#include "cli/result_report.hpp"

namespace plansat::cli {
namespace {

/// `file` is left closed for standard input.
std::istream& open_input(const std::filesystem::path& path, std::ifstream& file) {
    if (path == "-") {
        std::ios::sync_with_stdio(false);  // otherwise it is read one byte at a time
        return std::cin;
    }
    file.open(path, std::ios::binary);
    if (file) return file;
    const std::string cause = std::generic_category().message(errno);
    throw CommandError(ErrorKind::Input, std::format("cannot read '{}': {}", path.string(), cause));
}

std::string get_display_name(const std::filesystem::path& path) {
    return path == "-" ? "standard input" : path.string();
}

}  // namespace

Report run_decode(Run& run, const DecodeArguments& arguments) {
    check_usage(arguments.cnf_file != "-" || arguments.model_file != "-",
                "--cnf and --model cannot both be standard input");
    run.protect_input(arguments.cnf_file);
    run.protect_input(arguments.model_file);
    const Problem& problem = run.get_problem();
    PlanFile plan_file(run, arguments.plan_file);
    std::ifstream formula_file;
    std::ifstream answer_file;
    std::istream& formula = open_input(arguments.cnf_file, formula_file);
    std::istream& answer = open_input(arguments.model_file, answer_file);
    const DecodeOptions options{.formula_name = get_display_name(arguments.cnf_file),
                                .answer_name = get_display_name(arguments.model_file)};
    SolveResult result =
        get_value_or_throw(decode(problem, formula, answer, run.apply_limits(options), run.get_stop_token()));
    plan_file.write_result(result.plan, true);
    return make_result_report(run, std::move(result), true);
}

}  // namespace plansat::cli
