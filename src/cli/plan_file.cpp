#include "cli/plan_file.hpp"

#include <format>
#include <utility>

namespace plansat::cli {

PlanFile::PlanFile(Run& run, const std::optional<std::filesystem::path>& path) {
    if (!path) return;
    run.check_output_path(*path);
    if (!is_standard_output(*path)) output_ = get_value_or_throw(OutputFile::open(*path));
}

void PlanFile::write_result(const std::optional<Plan>& plan, bool show_steps) {
    if (output_ && plan) write_file(*output_, format_plan(*plan, show_steps));
    if (output_ && !plan) get_value_or_throw(output_->remove_stale_plan());
}

PlanSeries::PlanSeries(Run& run, const std::filesystem::path& stem) : run_(run), stem_(stem.string()) {
    run_.check_output_path(stem_ + ".1");
    stale_files_ = get_value_or_throw(list_plan_series(stem));
    for (const std::filesystem::path& file : stale_files_) run_.check_output_writable(file);
    run_.check_output_writable(stem_ + ".1");
}

void PlanSeries::write_result(const std::optional<Plan>& plan) {
    const std::scoped_lock lock(mutex_);
    remove_stale_files();
    if (!plan || plan->exact_cost == last_cost_) return;
    const std::string path = write_next_file(format_plan(*plan));
    last_cost_ = plan->exact_cost;
    run_.get_log().write(std::format("[{:.2f}s] Wrote a plan of cost {} to {}\n", run_.get_elapsed().count(),
                                     last_cost_, path));
}

void PlanSeries::append_plan(const Plan& plan) {
    const std::scoped_lock lock(mutex_);
    remove_stale_files();
    write_next_file(format_plan(plan, /*show_steps=*/true));
}

void PlanSeries::remove_stale_files() {
    for (const std::filesystem::path& file : std::exchange(stale_files_, {}))
        get_value_or_throw(get_value_or_throw(OutputFile::open(file)).remove_stale_plan());
}

std::string PlanSeries::write_next_file(std::string_view text) {
    std::string path = std::format("{}.{}", stem_, plan_count_ + 1);
    write_file(run_.open_output(path), text);
    ++plan_count_;
    return path;
}

}  // namespace plansat::cli
