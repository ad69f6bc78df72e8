// Lists the constraints of a formula that match a filter.
#pragma once

#include <map>

#include "cnf/implication.hpp"
#include "encodings/formula.hpp"
#include "explain/options.hpp"
#include "explain/truncated_list.hpp"

namespace plansat::explanation {

struct ConstraintListing {
    std::map<Family, TruncatedList<Implication>> families;  ///< the constraints that match the filter
    int steps_read = 0;                                     ///< less than the horizon if the formula is huge
};

ConstraintListing list_constraints(Formula& formula, int horizon, const Filter& filter, std::size_t limit);

}  // namespace plansat::explanation
