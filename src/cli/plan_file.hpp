// The files of `--plan-file`, `--anytime` and `--plans`. Older plans are removed only once this run has a
// result, so a run that fails changes no file.
#pragma once

#include "cli/run.hpp"

namespace plansat::cli {

/// It does nothing without a path, or where the path is standard output anyway.
class PlanFile {
public:
    /// Throws now if the file cannot be written.
    PlanFile(Run& run, const std::optional<std::filesystem::path>& path);

    /// Without a plan it removes an older plan, which could be mistaken for the result.
    void write_result(const std::optional<Plan>& plan, bool show_steps);

private:
    std::optional<OutputFile> output_;
};

/// The files `STEM.1`, `STEM.2`, ..., with one plan each. Thread-safe.
class PlanSeries {
public:
    /// Throws now if the series cannot be written, or if a file in it holds no plan.
    PlanSeries(Run& run, const std::filesystem::path& stem);

    /// For an anytime run: removes the older series, and appends `plan` unless it has the cost of the last.
    void write_result(const std::optional<Plan>& plan);
    /// For an enumeration: removes the older series, and appends `plan` with its steps.
    void append_plan(const Plan& plan);

private:
    void remove_stale_files();
    /// Returns the path.
    std::string write_next_file(std::string_view text);

    Run& run_;
    std::string stem_;
    std::mutex mutex_;
    std::vector<std::filesystem::path> stale_files_;
    std::uint64_t plan_count_ = 0;
    std::string last_cost_;
};

}  // namespace plansat::cli
