// The writers of ground tasks. If a format cannot represent the task, its writer throws an `Exception` that
// names the unsupported element, before it has written anything.
#pragma once

#include <functional>
#include <string_view>

#include "task/variables.hpp"

namespace plansat {

/// Fast Downward's format, version 3. The variables must come from `Grouping::Plain`.
void write_sas(const Task& task, const Variables& variables,
               const std::function<void(std::string_view)>& write);

/// The ground model.
void write_json(const Task& task, const std::function<void(std::string_view)>& write);

}  // namespace plansat
