#pragma once

#include "plansat/result.hpp"

namespace plansat {

/// Throws an internal error if what SAT has found so far contradicts a forward search that has finished.
/// `shortest` is the length of a shortest plan, or empty if the search proved that there is none.
void compare_with_search(const SolveResult& sat, std::optional<std::size_t> shortest);

}  // namespace plansat
