#include "util/cleanup.hpp"

#include <utility>

#include "util/context.hpp"

namespace plansat {

void CleanupRegistry::run_all_cleanups() {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(is_closed_, true)) return;
    for (const std::function<void()>& cleanup : cleanups_) cleanup();
}

CleanupGuard::CleanupGuard(const std::function<void()>& acquire, std::function<void()> cleanup)
    : registry_(get_current_context() != nullptr ? get_current_context()->get_cleanups() : own_registry_) {
    // Allocated first: once the resource exists, nothing may fail.
    std::list<std::function<void()>> entry{std::move(cleanup)};
    entry_ = entry.begin();
    const std::scoped_lock lock(registry_.mutex_);
    if (registry_.is_closed_) throw Interruption();
    acquire();
    registry_.cleanups_.splice(registry_.cleanups_.begin(), entry);
}

CleanupGuard::~CleanupGuard() {
    const std::scoped_lock lock(registry_.mutex_);
    if (!registry_.is_closed_) (*entry_)();
    registry_.cleanups_.erase(entry_);
}

}  // namespace plansat
