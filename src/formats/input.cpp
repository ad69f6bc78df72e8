#include "formats/input.hpp"

#include <cassert>
#include <format>

#include "formats/readers.hpp"
#include "pddl/reader.hpp"
#include "util/diagnostic_reporter.hpp"
#include "util/exception.hpp"
#include "util/source.hpp"
#include "util/text.hpp"

namespace plansat {
namespace {

enum class InputFormat { Pddl, Sas, Json };

/// Uses the extension, or else the start of the text, since a pipe has no extension.
InputFormat detect_format(const Source& source) {
    const std::string extension = to_lower(std::filesystem::path(source.path).extension().string());
    if (extension == ".sas") return InputFormat::Sas;
    if (extension == ".json") return InputFormat::Json;
    const std::string_view text = trim_whitespace(source.text);
    if (text.starts_with("begin_version")) return InputFormat::Sas;
    return text.starts_with('{') ? InputFormat::Json : InputFormat::Pddl;
}

}  // namespace

Input parse_input(std::vector<Source> sources, const std::function<Source()>& load_domain,
                  Diagnostics& diagnostics) {
    assert(sources.size() == 1 || sources.size() == 2);
    Input input;
    pddl::Reader reader(diagnostics);
    for (Source& source : sources) {
        const InputFormat format = detect_format(source);
        if (format == InputFormat::Pddl) {
            reader.add_source(std::move(source));
            continue;
        }
        if (sources.size() > 1) {
            throw Exception(ErrorKind::Usage,
                            std::format("{} is a whole task, and takes no second file", source.path));
        }
        input.ground =
            format == InputFormat::Sas ? read_sas(source, diagnostics) : read_json_model(source, diagnostics);
        return input;
    }
    if (!reader.has_domain()) reader.add_source(load_domain());
    input.is_domain_only = !reader.has_problem();
    input.lifted = reader.finish();
    return input;
}

}  // namespace plansat
