// The readers of ground tasks. Errors and warnings go to `diagnostics`; errors then throw an `Exception`.
#pragma once

#include "plansat/error.hpp"
#include "task/task.hpp"
#include "util/source.hpp"

namespace plansat {

/// The `.json` ground model.
Task read_json_model(const Source& source, Diagnostics& diagnostics);

/// Fast Downward's format, version 3.
Task read_sas(const Source& source, Diagnostics& diagnostics);

}  // namespace plansat
