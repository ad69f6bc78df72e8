// The parser of plan files, in the syntaxes that docs/formats.md lists.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "plansat/error.hpp"
#include "util/source.hpp"

namespace plansat {

struct PlanAction {
    std::string text;              ///< as written, without the outer parentheses
    bool is_simultaneous = false;  ///< it has the time stamp of the previous action
    /// It is under the same `; step N` comment as the previous action or, in a file without those, has the
    /// same time stamp or `STEP` number.
    bool continues_step = false;
};

/// Returns the actions of a plan in execution order. A text that `is_action` accepts is taken verbatim,
/// whatever characters it contains. A syntax error goes to `diagnostics`, and throws an `Exception`.
std::vector<PlanAction> read_plan(const Source& source,
                                  const std::function<bool(std::string_view)>& is_action,
                                  Diagnostics& diagnostics);

/// Splits both `move a b` and `move(a, b)` into the same three words.
std::vector<std::string_view> split_action_words(std::string_view text);

}  // namespace plansat
