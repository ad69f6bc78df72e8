// A task in PDDL or JSON, a NUL byte, and a plan file to validate.
#include "formats/plan_file.hpp"
#include "formats/readers.hpp"
#include "fuzz.hpp"
#include "pddl/reader.hpp"
#include "util/source.hpp"
#include "validation/validator.hpp"

using namespace plansat;

void read_fuzzed(const std::string& bytes, Diagnostics& diagnostics) {
    const std::size_t split = bytes.find('\0');
    if (split == std::string::npos) return;
    const Source task = make_source("task", bytes.substr(0, split));
    const Source plan = make_source("plan", bytes.substr(split + 1));
    const auto validate_task = [&](const auto& read) {
        const std::unique_ptr<PlanSimulator> simulator = make_plan_simulator(read);
        const auto is_action = [&](std::string_view text) { return simulator->is_action(text); };
        const Validation validation =
            validate(*simulator, read_plan(plan, is_action, diagnostics), {.trace = true});
        if (validation.valid != validation.reason.empty() || !is_utf8(validation.reason)) std::abort();
    };
    if (task.text.starts_with('{')) return validate_task(read_json_model(task, diagnostics));
    pddl::Reader reader(diagnostics);
    reader.add_source(task);
    validate_task(reader.finish());
}
