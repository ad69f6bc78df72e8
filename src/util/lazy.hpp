#pragma once

#include <mutex>
#include <optional>

namespace plansat {

/// A value that the first thread to ask computes. If that throws, the next thread computes it again.
template <class T>
class Lazy {
public:
    template <class Compute>
    const T& get(const Compute& compute) {
        const std::scoped_lock lock(mutex_);
        if (!value_) value_.emplace(compute());
        return *value_;
    }

private:
    std::mutex mutex_;
    std::optional<T> value_;
};

}  // namespace plansat
