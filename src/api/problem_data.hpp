#pragma once

#include <atomic>
#include <list>
#include <mutex>
#include <thread>

#include "encodings/exporter.hpp"
#include "formats/input.hpp"
#include "plansat/problem.hpp"

namespace plansat {

/// The threads of solves that have returned, while they free their engines. Thread-safe.
class BackgroundThreads {
public:
    struct Entry {
        std::jthread thread;
        std::shared_ptr<const std::atomic<bool>> is_done;
    };

    /// Also joins the threads that are done.
    void add(Entry entry);
    std::list<Entry> take_all();

private:
    std::mutex mutex_;
    std::list<Entry> entries_;
};

/// What the copies of a `Problem` share. Thread-safe.
struct ProblemData {
    ProblemData(Input parsed_input, Diagnostics parser_warnings)
        : input(std::move(parsed_input)), warnings(std::move(parser_warnings)) {}

    /// Throws for a domain without a problem.
    const Input& get_whole_input() const;
    /// Grounds on the first call. If that call is stopped, the next one starts again.
    const Task& get_task();
    /// Null until `get_task` has succeeded.
    const Task* find_task() const { return task_; }

    /// Moves the last exporter out of the cache if it has these options, and else builds one.
    std::unique_ptr<Exporter> take_exporter(const ExportOptions& options);
    void cache_exporter(std::unique_ptr<Exporter> exporter);

    const Input input;
    const Diagnostics warnings;

private:
    std::timed_mutex grounding_mutex_;
    std::optional<Task> grounded_task_;
    std::atomic<const Task*> task_ = nullptr;
    std::mutex exporter_mutex_;
    std::unique_ptr<Exporter> exporter_;

public:
    BackgroundThreads background_threads;  ///< last, so that they end before what they refer to
};

}  // namespace plansat
