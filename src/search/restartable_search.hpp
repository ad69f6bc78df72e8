#pragma once

#include <algorithm>

#include "search/stepwise.hpp"

namespace plansat {

/// A search that its owner may discard when it stalls or exceeds its memory budget.
class RestartableSearch : public StepwiseEngine {
public:
    virtual std::size_t get_byte_count() const = 0;
    /// The work since a heuristic value last reached a new minimum.
    Work get_work_since_progress() const { return get_work() - work_at_progress_; }

protected:
    void record_progress() { work_at_progress_ = get_work(); }

private:
    Work work_at_progress_ = 0;
};

/// A search for a plan that costs less than a bound.
class BoundedSearch : public RestartableSearch {
public:
    void tighten_bound(Cost bound) { bound_ = std::min(bound_, bound); }

protected:
    Cost get_bound() const { return bound_; }
    /// The status once no open node is below the bound.
    SearchStatus get_exhausted_status() const {
        return bound_ == unreachable ? SearchStatus::Unsolvable : SearchStatus::NoPlanWithinBound;
    }

private:
    Cost bound_ = unreachable;
};

}  // namespace plansat
