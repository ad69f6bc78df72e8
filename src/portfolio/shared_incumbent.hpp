#pragma once

#include <mutex>
#include <utility>

#include "portfolio/portfolio_scheduler.hpp"

namespace plansat {

/// The best plan, or the latest plan prefix, that one engine offers to the others. Thread-safe.
class SharedIncumbent {
public:
    void publish_plan(std::span<const OpId> ops) {
        auto copy = std::make_shared<const std::vector<OpId>>(std::from_range, ops);
        const std::scoped_lock lock(mutex_);
        ops_ = std::move(copy);
        ++version_;
    }

    /// Passes it to an engine that has not received this version, between two of its slices.
    void deliver_plan(ScheduledEngine& scheduled) const {
        std::unique_lock lock(mutex_);
        if (std::exchange(scheduled.incumbent_version, version_) == version_) return;
        const auto ops = ops_;
        lock.unlock();
        scheduled.engine->receive_plan(*ops);
    }

private:
    mutable std::mutex mutex_;
    std::shared_ptr<const std::vector<OpId>> ops_;
    int version_ = 0;
};

}  // namespace plansat
