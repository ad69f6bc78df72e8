// One run of a command: its problem, its limits, and the one way in which it ends.
#pragma once

#include <atomic>
#include <mutex>

#include "cli/command_error.hpp"
#include "cli/json_text.hpp"
#include "cli/log.hpp"
#include "cli/status.hpp"
#include "plansat/plansat.hpp"

namespace plansat::cli {

/// The options that all commands share.
struct RunOptions {
    std::vector<std::filesystem::path> task_files;
    Limits limits;
    bool json = false;
    bool quiet = false;
    std::optional<std::filesystem::path> log_file;
};

/// What a command prints at its end.
struct Report {
    CommandStatus status = CommandStatus::Done;
    std::string text{};     ///< standard output, without `--json`
    std::string summary{};  ///< lines for the log
    /// Adds the command's own keys to `status`, `task` and `diagnostics`. Called only with `--json`.
    std::function<void(Json&)> add_json{};
};

class Run {
public:
    explicit Run(RunOptions options);

    /// Starts the watchdog, runs the command, and ends the process with its report or its error, freeing
    /// nothing.
    [[noreturn]] void execute(const std::function<Report(Run&)>& command);
    /// Sets what is reported if a limit or a signal ends the command before it has a report. It may be called
    /// on the watchdog's thread.
    void set_stop_report(std::function<Report(Status)> make_report);

    /// Loads the problem on the first call, and shows its warnings.
    const Problem& get_problem(bool allow_domain_only = false);
    void add_diagnostics(const Diagnostics& diagnostics);

    /// `options` with the time that is left and the memory limit.
    template <class Options>
    Options apply_limits(Options options) const {
        options.time_limit =
            options_.limits.time_limit.transform([&](Seconds limit) { return limit - get_elapsed(); });
        options.memory_limit = options_.limits.memory_limit;
        return options;
    }
    std::stop_token get_stop_token() const { return stop_source_.get_token(); }
    /// The library sees a stop request of the watchdog as `Interrupted`; this gives its cause.
    Status resolve_stop_status(Status status) const;
    /// Gives the command longer to report after a stop, since it may have a plan, child processes or much to
    /// free.
    void extend_stop_timeout() { has_long_stop_timeout_ = true; }

    /// Declares a file that is read beside the task.
    void protect_input(const std::filesystem::path& path);
    /// Loads the problem, and throws if `path` is an input or the log.
    void check_output_path(const std::filesystem::path& path);
    /// The same, and throws if it cannot be written: for a file that is opened only after long work.
    void check_output_writable(const std::filesystem::path& path);
    /// Checks the path and opens it. Its temporary file is removed however the run ends, until the next call.
    OutputFile open_output(const std::filesystem::path& path);

    /// Writes one item to standard output at once, ahead of the report. For runs without `--json`.
    void stream_text(std::string_view text);
    /// The same with `--json`: appends `item` to the report's list `key`, which is the same in every call.
    /// However the run ends, its report completes the object.
    void stream_json(std::string_view key, const Json& item);
    std::uint64_t get_streamed_item_count() const { return streamed_item_count_; }

    /// The text of the progress line.
    void set_activity(std::string activity);

    const RunOptions& get_options() const { return options_; }
    std::size_t get_memory_limit() const {
        return options_.limits.memory_limit.value_or(get_default_memory_budget());
    }
    Seconds get_elapsed() const { return std::chrono::steady_clock::now() - start_time_; }
    Seconds get_reading_time() const;
    Log& get_log() { return log_; }

private:
    /// The first caller wins, and only its `make_report` is called.
    [[noreturn]] void finish(const std::function<Report()>& make_report);
    void handle_stop(Status status);
    void check_not_input(const std::filesystem::path& path) const;
    void show_progress();
    Report make_stop_report(Status status);
    /// For the exception that is being handled.
    Report make_error_report();
    void print_report(const Report& report);
    std::string format_json_report(const Report& report);

    std::chrono::steady_clock::time_point start_time_ = std::chrono::steady_clock::now();
    RunOptions options_;
    Log log_;
    std::stop_source stop_source_;
    std::atomic<Status> stop_status_ = Status::Interrupted;
    std::atomic<bool> has_long_stop_timeout_ = false;
    std::vector<std::filesystem::path> input_files_;

    std::mutex stream_mutex_;  ///< keeps the report from starting within an item
    std::optional<OutputFile> stream_;
    std::atomic<std::uint64_t> streamed_item_count_ = 0;

    std::mutex finish_mutex_;
    mutable std::mutex mutex_;  ///< for the members below, which the watchdog reads
    std::optional<Problem> problem_;
    std::optional<Seconds> reading_time_;
    std::optional<OutputFile> output_;
    std::string activity_ = "reading";
    Diagnostics diagnostics_;
    std::function<Report(Status)> make_stop_report_;
};

/// Passes chunks to `file`, and throws if a write fails.
ChunkWriter make_writer(OutputFile file);

void write_file(OutputFile file, std::string_view text);

}  // namespace plansat::cli
