#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>

#include "util/work.hpp"

namespace plansat {

/// A shared value whose computation may run out of its work budget, and is then retried by a caller with a
/// larger one. One thread computes at a time.
template <class T>
class BudgetedLazy {
public:
    struct Result {
        std::shared_ptr<const T> value;  ///< may be null or partial unless `is_complete`
        bool is_complete = false;
    };

    /// A retry needs a budget of more than `retry_factor` times the last one.
    explicit BudgetedLazy(Work retry_factor) : retry_factor_(retry_factor) {}

    /// The stored value, after calling `compute()` for a `Result` if `budget` justifies an attempt. Waits for
    /// another thread's attempt only if that has a budget of at most `max_wait`.
    template <class Compute>
    std::shared_ptr<const T> get(Work budget, Work max_wait, const Compute& compute) {
        std::unique_lock lock(mutex_);
        const auto is_settled = [&] {
            return result_.is_complete || (last_budget_ && budget / retry_factor_ <= *last_budget_);
        };
        attempt_ended_.wait(lock,
                            [&] { return is_settled() || !running_budget_ || *running_budget_ > max_wait; });
        if (is_settled() || running_budget_) return result_.value;

        running_budget_ = budget;
        lock.unlock();
        const auto end_attempt = [&] {
            lock.lock();
            running_budget_.reset();
            attempt_ended_.notify_all();
        };
        Result result;
        try {
            result = compute();
        } catch (...) {
            end_attempt();
            throw;
        }
        end_attempt();
        result_ = std::move(result);
        last_budget_ = budget;
        return result_.value;
    }

private:
    Work retry_factor_;
    std::mutex mutex_;
    std::condition_variable attempt_ended_;
    std::optional<Work> running_budget_;
    std::optional<Work> last_budget_;
    Result result_;
};

}  // namespace plansat
