#include "cli/run.hpp"

#include <format>
#include <thread>

#include <nlohmann/json.hpp>
#include <unistd.h>

#include "cli/process_limits.hpp"
#include "cli/watchdog.hpp"

namespace plansat::cli {
namespace {

// A live line looks smooth at the first rate; a log should stay short.
constexpr Seconds live_progress_interval{0.1};
constexpr Seconds log_progress_interval{5};
// How long the watchdog waits for the command to report a stop, before it reports in its place.
constexpr Seconds short_stop_timeout{0.15};
constexpr Seconds long_stop_timeout{0.4};

Json convert_diagnostic(const Diagnostic& diagnostic) {
    Json json{{"severity", diagnostic.severity == Severity::Warning ? "warning" : "error"}};
    if (!diagnostic.file.empty()) json["file"] = diagnostic.file;
    if (diagnostic.line != 0) {
        json["line"] = diagnostic.line;
        json["column"] = diagnostic.column;
    }
    json["message"] = diagnostic.message;
    return json;
}

std::optional<Status> to_stop_status(ErrorKind kind) {
    if (kind == ErrorKind::TimeLimit) return Status::TimeLimit;
    if (kind == ErrorKind::MemoryLimit) return Status::MemoryLimit;
    if (kind == ErrorKind::Interrupted) return Status::Interrupted;
    return std::nullopt;
}

Report add_reason(Report report, const std::string& reason) {
    report.add_json = [add_others = std::move(report.add_json), reason](Json& json) {
        if (add_others) add_others(json);
        json["reason"] = reason;
    };
    return report;
}

}  // namespace

Run::Run(RunOptions options) : options_(std::move(options)), log_(options_.quiet) {}

void Run::execute(const std::function<Report(Run&)>& command) {
    Report report;
    try {
        start_watchdog({
            .time_limit = options_.limits.time_limit,
            .memory_limit = get_memory_limit(),
            .handle_stop = std::bind_front(&Run::handle_stop, this),
            .tick_interval =
                log_.is_live() && !options_.log_file ? live_progress_interval : log_progress_interval,
            .handle_tick = [this] { show_progress(); },
        });
        report = command(*this);
    } catch (...) {
        finish([&] { return make_error_report(); });
    }
    finish([&] { return std::move(report); });
}

void Run::handle_stop(Status status) {
    stop_status_ = status;
    stop_source_.request_stop();
    // The command reports unless it is blocked, as in reading a pipe.
    std::this_thread::sleep_for(has_long_stop_timeout_ ? long_stop_timeout : short_stop_timeout);
    finish([&] { return make_stop_report(status); });
}

void Run::finish(const std::function<Report()>& make_report) {
    finish_mutex_.lock();
    lift_memory_limit();
    stream_mutex_.lock();
    log_.take_over();
    Report report;
    try {
        report = make_report();
    } catch (...) {
        report = make_error_report();
    }
    if (const std::scoped_lock lock(mutex_); output_) output_->discard();
    try {
        print_report(report);
    } catch (...) {
        report = make_error_report();
    }
    _exit(get_status_info(report.status).exit_code);
}

void Run::set_stop_report(std::function<Report(Status)> make_report) {
    const std::scoped_lock lock(mutex_);
    make_stop_report_ = std::move(make_report);
}

const Problem& Run::get_problem(bool allow_domain_only) {
    if (problem_) return *problem_;
    const std::vector<std::filesystem::path>& files = options_.task_files;
    const LoadOptions options = apply_limits(LoadOptions{.allow_domain_only = allow_domain_only});
    const Problem problem =
        get_value_or_throw(files.size() == 1 ? load_problem(files[0], options, get_stop_token())
                                             : load_problem(files[0], files[1], options, get_stop_token()));
    {
        const std::scoped_lock lock(mutex_);
        problem_ = problem;
        reading_time_ = get_elapsed();
        activity_ = "working";
    }
    // Only now are all the files known that the log must not replace.
    input_files_.append_range(problem.get_files());
    if (options_.log_file) {
        check_not_input(*options_.log_file);
        log_.redirect(*options_.log_file);
    }
    add_diagnostics(problem.get_warnings());
    return *problem_;
}

void Run::add_diagnostics(const Diagnostics& diagnostics) {
    {
        const std::scoped_lock lock(mutex_);
        diagnostics_.append_range(diagnostics);
    }
    for (const Diagnostic& diagnostic : diagnostics) log_.write_diagnostic(diagnostic);
}

Status Run::resolve_stop_status(Status status) const {
    return status == Status::Interrupted ? stop_status_.load() : status;
}

void Run::protect_input(const std::filesystem::path& path) {
    input_files_.push_back(path == "-" ? "/dev/stdin" : path);
}

void Run::check_not_input(const std::filesystem::path& path) const {
    const std::string prefix = std::format("cannot write to '{}': ", path.string());
    check_usage(!options_.json || !is_standard_output(path),
                prefix + "--json needs standard output for itself; name a file");
    for (const std::filesystem::path& input : input_files_)
        check_usage(!is_same_file(path, input), prefix + "it is an input file");
}

void Run::check_output_path(const std::filesystem::path& path) {
    get_problem();
    check_not_input(path);
    check_usage(!options_.log_file || !is_same_file(path, *options_.log_file),
                std::format("cannot write to '{}': it is the log", path.string()));
}

void Run::check_output_writable(const std::filesystem::path& path) {
    check_output_path(path);
    // The reader of a pipe would take a trial for the whole output.
    if (std::error_code error; !std::filesystem::is_fifo(path, error))
        get_value_or_throw(OutputFile::open(path));
}

OutputFile Run::open_output(const std::filesystem::path& path) {
    check_output_path(path);
    const OutputFile file = get_value_or_throw(OutputFile::open(path));
    const std::scoped_lock lock(mutex_);
    return output_.emplace(file);
}

void Run::stream_text(std::string_view text) {
    const std::scoped_lock lock(stream_mutex_);
    if (!stream_) stream_ = get_value_or_throw(OutputFile::open("-"));
    get_value_or_throw(stream_->write(text));
    get_value_or_throw(stream_->flush());
    ++streamed_item_count_;
}

void Run::stream_json(std::string_view key, const Json& item) {
    const std::string prefix = streamed_item_count_ == 0 ? std::format("{{\n  {}: [", format_json(key)) : ",";
    stream_text(std::format("{}\n    {}", prefix, format_json(item, 2)));
}

void Run::set_activity(std::string activity) {
    const std::scoped_lock lock(mutex_);
    activity_ = std::move(activity);
}

Seconds Run::get_reading_time() const {
    const std::scoped_lock lock(mutex_);
    return reading_time_.value_or(get_elapsed());
}

void Run::show_progress() {
    std::unique_lock lock(mutex_);
    const std::string line = std::format("[{:.1f}s] {}", get_elapsed().count(), activity_);
    lock.unlock();
    try {
        log_.show_progress(line);
    } catch (const CommandError&) {
        finish([&] { return make_error_report(); });
    }
}

Report Run::make_stop_report(Status status) {
    std::unique_lock lock(mutex_);
    const std::function<Report(Status)> make_report = make_stop_report_;
    lock.unlock();
    if (make_report) return make_report(status);
    const CommandStatus command_status = to_command_status(status);
    return {.status = command_status,
            .summary = std::format("{}\n", get_status_info(command_status).sentence)};
}

Report Run::make_error_report() {
    Error error;
    try {
        throw;
    } catch (const CommandError& command_error) {
        error = command_error.error;
    } catch (const std::bad_alloc&) {
        return make_stop_report(Status::MemoryLimit);
    } catch (const std::exception& exception) {
        error = CommandError(ErrorKind::Internal, std::format("internal error: {}", exception.what())).error;
    }
    const std::optional<Status> stop_status = to_stop_status(error.kind);
    if (!stop_status) log_.cancel_redirection();
    add_diagnostics(error.diagnostics);
    if (!stop_status) return add_reason({.status = to_command_status(error.kind)}, error.message);

    Report report = make_stop_report(resolve_stop_status(*stop_status));
    const std::size_t separator = error.message.find(": ");
    if (separator == std::string::npos) return report;
    const std::string reason = error.message.substr(separator + 2);
    report.summary += std::format("Reason: {}\n", reason);
    return add_reason(std::move(report), reason);
}

void Run::print_report(const Report& report) {
    if (options_.json || !report.text.empty())
        write_file(get_value_or_throw(OutputFile::open("-")),
                   options_.json ? format_json_report(report) : report.text);
    log_.open_file();
    if (!report.summary.empty()) log_.write(report.summary);
}

std::string Run::format_json_report(const Report& report) {
    Json json{{"status", get_status_info(report.status).name}};
    std::unique_lock lock(mutex_);
    if (const std::optional<TaskSize> size = problem_.and_then(&Problem::get_task_size))
        json["task"] = {{"facts", size->fact_count}, {"operators", size->operator_count}};
    const Diagnostics diagnostics = diagnostics_;
    lock.unlock();
    if (report.add_json) report.add_json(json);
    for (const Diagnostic& diagnostic : diagnostics)
        json["diagnostics"].push_back(convert_diagnostic(diagnostic));
    const ResourceUsage usage = get_resource_usage();
    json["cpu_seconds"] = usage.cpu_time.count();
    json["peak_memory_bytes"] = usage.peak_memory_bytes;
    std::string text = format_json(json) + '\n';
    // The streamed list has opened the object.
    if (streamed_item_count_ != 0) text.replace(0, 1, "\n  ],");
    return text;
}

ChunkWriter make_writer(OutputFile file) {
    return
        [file = std::move(file)](std::string_view chunk) mutable { get_value_or_throw(file.write(chunk)); };
}

void write_file(OutputFile file, std::string_view text) {
    get_value_or_throw(file.write(text));
    get_value_or_throw(file.commit());
}

}  // namespace plansat::cli
