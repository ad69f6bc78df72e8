// Requirements never change the semantics of a file: a feature is accepted or rejected where it is used.
#pragma once

#include "pddl/reader_state.hpp"

namespace plansat::pddl {

void read_requirements(ReaderState& state, Expr section);

/// Warns at the first use of an undeclared `feature`, since other planners may reject the file.
void record_feature_use(ReaderState& state, Feature feature, Expr use);

/// The name, for messages, of the non-classical feature that `keyword` belongs to; empty if there is none.
std::string describe_unsupported_feature(std::string_view keyword);

}  // namespace plansat::pddl
