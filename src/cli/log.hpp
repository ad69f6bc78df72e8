#pragma once

#include <atomic>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string_view>

#include "plansat/files.hpp"

namespace plansat::cli {

/// Progress, warnings and the summary: to standard error, or where `--log` says. Any thread may write.
class Log {
public:
    explicit Log(bool quiet);

    /// `-` is standard output, where each line becomes a comment of the plan file. Lines are buffered until
    /// `open_file`, so that a run that fails on its options or inputs leaves the file unchanged.
    void redirect(const std::filesystem::path& path);
    void open_file();
    /// Undoes `redirect` unless the file is open.
    void cancel_redirection();
    /// Whether `show_progress` overwrites one line of a terminal.
    bool is_live() const { return is_live_; }

    /// Whole lines, each with its line feed.
    void write(std::string_view lines);
    void show_progress(std::string_view line);
    /// An error always reaches standard error, and never throws.
    void write_diagnostic(const Diagnostic& diagnostic);
    /// Clears the live line, and keeps all other threads from writing from now on. If one of them is blocked
    /// in a write, this thread's lines are discarded.
    void take_over();

private:
    void write_to_terminal(std::string_view text);

    /// An empty lock if another thread stays blocked in a write.
    std::unique_lock<std::recursive_timed_mutex> lock_output();

    std::recursive_timed_mutex mutex_;
    std::atomic<bool> is_blocked_ = false;
    std::optional<std::filesystem::path> pending_path_;
    std::string pending_lines_;
    bool is_quiet_;
    std::atomic<bool> is_live_;
    bool is_live_line_shown_ = false;
    bool writes_comments_ = false;
    std::optional<OutputFile> file_;
};

}  // namespace plansat::cli
