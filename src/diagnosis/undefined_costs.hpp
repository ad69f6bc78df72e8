#pragma once

#include "pddl/lifted_task.hpp"
#include "util/diagnostic_reporter.hpp"

namespace plansat {

/// Warns about each action that loses operators because `:init` gives one of its cost terms no value.
void warn_about_undefined_costs(const pddl::LiftedTask& lifted, DiagnosticReporter& reporter);

}  // namespace plansat
