// The one policy by which resumable jobs share a thread: weighted fair queueing on work. It serves the
// portfolio's engines, the configurations of a search, the horizons of a formula and the effort levels of
// subgoal search.
#pragma once

#include <algorithm>
#include <cassert>
#include <functional>
#include <ranges>
#include <utility>

#include "util/work.hpp"

namespace plansat {

/// A job's scheduling parameters, and the work that it has received.
struct WorkAccount {
    double weight = 1;     ///< its share of the work, relative to the weights of the other jobs
    Work start_delay = 0;  ///< the total work of all jobs before it joins, unless no other job is left
    Work work_spent = 0;   ///< may start above 0, or include pending set-up, to let other jobs go first
};

/// The job that is furthest behind its share; the first of equals. `get_account(job)` gives its
/// `WorkAccount`, and `total_work` is compared with the start delays. `jobs` must not be empty.
template <std::ranges::forward_range Jobs, class GetAccount = std::identity>
std::ranges::iterator_t<Jobs> select_next_job(Jobs& jobs, GetAccount get_account = {}, Work total_work = 0) {
    assert(!std::ranges::empty(jobs));
    return std::ranges::min_element(jobs, {}, [&](const auto& job) {
        const WorkAccount account = std::invoke(get_account, job);
        assert(account.weight > 0);
        return std::pair(std::max(account.start_delay, total_work),
                         static_cast<double>(account.work_spent) / account.weight);
    });
}

}  // namespace plansat
