#pragma once

#include <string>

#include "grounding/progress.hpp"
#include "util/exception.hpp"

namespace plansat::grounding {

/// The documented limit on ground operators. It also applies to facts, axioms, conditional effects and the
/// literals of expanded quantifiers.
inline constexpr std::size_t max_ground_size = 100'000'000;

[[noreturn]] inline void throw_size_limit_error(const std::string& entity_kind, const std::string& owner_name,
                                                const GroundingProgress& progress) {
    const std::string detail = progress.describe();
    throw Exception(ErrorKind::Input, "the task exceeds the limit of 10^8 ground " + entity_kind +
                                          "; it was reached while grounding '" + owner_name + "'" +
                                          (detail.empty() ? "" : "; " + detail));
}

}  // namespace plansat::grounding
