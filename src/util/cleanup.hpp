// A call may return before its threads have unwound. What must not outlive the call is registered here.
#pragma once

#include <functional>
#include <list>
#include <mutex>

namespace plansat {

class CleanupRegistry {
public:
    /// Runs every cleanup, the newest first. A guard that is made later throws an `Interruption`.
    void run_all_cleanups();

private:
    friend class CleanupGuard;

    std::recursive_mutex mutex_;
    std::list<std::function<void()>> cleanups_;
    bool is_closed_ = false;
};

/// Owns a temporary file or a child process. Its cleanup runs once: on destruction, or in `run_all_cleanups`
/// of the current context, which must outlive it.
class CleanupGuard {
public:
    /// `acquire` never overlaps with `run_all_cleanups`, so that no resource escapes it. `cleanup` must not
    /// throw.
    CleanupGuard(const std::function<void()>& acquire, std::function<void()> cleanup);
    CleanupGuard(const CleanupGuard&) = delete;
    CleanupGuard& operator=(const CleanupGuard&) = delete;
    ~CleanupGuard();

private:
    CleanupRegistry own_registry_;  ///< used outside any context
    CleanupRegistry& registry_;
    std::list<std::function<void()>>::iterator entry_;
};

}  // namespace plansat
