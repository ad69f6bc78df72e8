#pragma once

#include <filesystem>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "util/cleanup.hpp"

namespace plansat {

/// How a process ended.
struct ExitStatus {
    int code = 0;
    int signal = 0;  ///< 0 if it ended by itself

    /// Such as "exited with code 1".
    std::string get_text() const;
};

/// Throws unless `program` is an executable file, or the name of one on the `PATH`.
void check_executable(const std::string& program);

/// Child processes, each in a process group of its own. No member of a group outlives this object or the
/// program. Boost.Process cannot promise that: it reaps a child before its group is killed, when the id may
/// have been reused.
class ProcessPool {
public:
    enum class Handle : int {};

    /// `data_limit` replaces the soft `RLIMIT_DATA` that each child would inherit.
    explicit ProcessPool(std::optional<std::uint64_t> data_limit = std::nullopt);

    /// Runs `argv` without a shell, with empty input. Throws an `Exception` if there is no such program.
    Handle start(std::vector<std::string> argv, const std::filesystem::path& output,
                 const std::filesystem::path& errors);
    /// Does not wait. Once there is an exit, the handle is invalid.
    std::optional<ExitStatus> poll(Handle child);
    /// Sends `SIGTERM`, so that `srun` can cancel its job, and `SIGKILL` after a grace period.
    void stop(std::span<const Handle> children);

private:
    std::optional<std::uint64_t> data_limit_;
    std::recursive_mutex mutex_;
    std::vector<Handle> running_;
    bool is_closed_ = false;
    CleanupGuard cleanup_guard_;
};

/// A new directory that is removed with its contents.
class TemporaryDirectory {
public:
    /// Creates `parent` if it is missing. The default is the system's temporary directory.
    explicit TemporaryDirectory(const std::optional<std::filesystem::path>& parent = std::nullopt);

    /// Absolute.
    const std::filesystem::path& get_path() const { return path_; }

private:
    std::filesystem::path path_;
    CleanupGuard cleanup_guard_;
};

}  // namespace plansat
