#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/output_format.hpp"

namespace plansat::cli {

Report run_translate(Run& run, const TranslateArguments& arguments) {
    constexpr std::array<FormatExtension, 2> formats{{{"sas", ".sas"}, {"json", ".json"}}};
    const TranslateOptions options{.format =
                                       select_output_format(arguments.output, arguments.format, formats)};
    OutputFile output = run.open_output(arguments.output);
    const TranslateResult result = get_value_or_throw(
        translate(run.get_problem(), run.apply_limits(options), make_writer(output), run.get_stop_token()));
    get_value_or_throw(output.commit());
    return {.add_json = [result](Json& json) { json["task"]["variables"] = result.sas_variable_count; }};
}

}  // namespace plansat::cli
