#include "analysis/variables.hpp"
#include "api/call.hpp"
#include "api/choices.hpp"
#include "api/problem_data.hpp"
#include "formats/writers.hpp"

namespace plansat {

std::expected<TranslateResult, Error> translate(const Problem& problem, const TranslateOptions& options,
                                                const ChunkWriter& write, const std::stop_token& stop_token) {
    return call_with_limits(options, stop_token, [&](Diagnostics&) {
        const TaskFormat format = parse_choice("--format", task_format_choices, options.format);
        const Task& task = problem.get_data().get_task();
        const Variables variables = find_variables(task, Grouping::Plain);
        if (format == TaskFormat::Sas) {
            write_sas(task, variables, wrap_writer(write));
        } else {
            write_json(task, wrap_writer(write));
        }
        return TranslateResult{.sas_variable_count = variables.size()};
    });
}

}  // namespace plansat
