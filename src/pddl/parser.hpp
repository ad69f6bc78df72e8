#pragma once

#include "pddl/tree.hpp"
#include "util/diagnostic_reporter.hpp"

namespace plansat::pddl {

/// The first node of the result lists the top-level expressions of `source`. Unbalanced parentheses are
/// reported and corrected, so that reading can continue.
SyntaxTree parse_source(std::shared_ptr<const Source> source, SymbolTable& symbols,
                        DiagnosticReporter& reporter);

}  // namespace plansat::pddl
