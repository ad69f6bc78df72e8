#include <format>

#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/plan_file.hpp"
#include "cli/process_limits.hpp"
#include "cli/result_report.hpp"

namespace plansat::cli {
namespace {

std::string describe_progress(const SolveResult& result) {
    std::string text;
    if (!result.horizons.empty()) text += std::format(", past horizon {}", result.horizons.back().horizon);
    if (result.search_statistics)
        text += std::format(", {} states expanded", result.search_statistics->expanded);
    if (result.enumeration) {
        text += std::format(", {} plans", result.enumeration->plan_count);
    } else if (result.plan) {
        text += std::format(", best plan has {} actions", result.plan->actions.size());
    }
    return text;
}

/// Steps are shown where horizons are decided in order, but for a plan that is asked to be optimal.
bool shows_steps(const SolveOptions& options) {
    const bool implies_horizons =
        !options.solver.empty() || options.proof_directory || (options.cross_check && !options.encoding);
    return options.horizon || (implies_horizons && !options.optimal);
}

/// Lives as long as the process, since the watchdog may ask for a report at any time.
class SolveCommand {
public:
    SolveCommand(Run& run, SolveArguments arguments) : run_(run), arguments_(std::move(arguments)) {}

    Report execute() {
        const Problem& problem = run_.get_problem();
        open_plan_files();
        SolveOptions options = run_.apply_limits(arguments_.options);
        options.solver_data_limit = get_user_data_limit();
        options.on_start = [this](const TaskSize& size) {
            run_.get_log().open_file();
            run_.get_log().write(
                std::format("Task: {} facts, {} operators\n", size.fact_count, size.operator_count));
        };
        options.on_horizon = [this](const HorizonReport& report) {
            run_.get_log().write(format_horizon(report));
        };
        options.on_plan = [this](const Plan& plan) {
            if (arguments_.options.plans) return write_enumerated_plan(plan);
            if (const std::scoped_lock lock(mutex_); !arguments_.options.optimal) latest_result_.plan = plan;
            if (series_) series_->write_result(plan);
        };
        options.on_progress = [this, &problem](const SolveResult& result) {
            run_.set_activity((problem.get_task_size() ? "working" : "grounding") +
                              describe_progress(result));
            const std::scoped_lock lock(mutex_);
            latest_result_ = result;
        };
        raise_memory_limit(0, options.threads.value_or(get_default_thread_count()));
        run_.extend_stop_timeout();
        return make_report(get_value_or_throw(solve(problem, options, run_.get_stop_token())));
    }

    /// For a stop before the solve, or while a callback is blocked.
    Report make_stop_report(Status status) {
        std::unique_lock lock(mutex_);
        SolveResult result = latest_result_;
        lock.unlock();
        if (arguments_.options.plans) {
            result.enumeration = {.plan_count = run_.get_streamed_item_count()};
            if (result.enumeration->plan_count == 0) result.plan.reset();
        }
        result.stop_reason = status;
        result.status = result.plan ? Status::Solved : status;
        return make_report(std::move(result));
    }

private:
    void open_plan_files() {
        const std::filesystem::path stem = arguments_.plan_file.value_or("sas_plan");
        if (arguments_.plan_file) run_.check_output_path(stem);
        // A device or a pipe has no series. It receives the best plan, or all plans of an enumeration.
        std::error_code error;
        const bool is_stream = is_standard_output(stem) || std::filesystem::is_other(stem, error);
        const bool writes_enumeration = arguments_.options.plans && arguments_.plan_file;
        if ((arguments_.options.anytime || writes_enumeration) && !is_stream) series_.emplace(run_, stem);
        if (writes_enumeration && is_stream && !is_standard_output(stem))
            enumeration_file_ = get_value_or_throw(OutputFile::open(stem));
        if (!arguments_.options.plans) plan_file_.emplace(run_, arguments_.plan_file);
        can_write_result_ = true;
    }

    void write_enumerated_plan(const Plan& plan) {
        if (const std::scoped_lock lock(mutex_); !latest_result_.plan) latest_result_.plan = plan;
        const auto format_entry = [&] {
            return std::format("; plan {}\n{}", run_.get_streamed_item_count() + 1,
                               format_plan(plan, /*show_steps=*/true));
        };
        if (series_) series_->append_plan(plan);
        if (enumeration_file_) {
            get_value_or_throw(enumeration_file_->write(format_entry()));
            get_value_or_throw(enumeration_file_->flush());
        }
        run_.get_options().json ? run_.stream_json("plans", convert_plan(plan))
                                : run_.stream_text(format_entry());
    }

    Report make_report(SolveResult result) {
        result.status = run_.resolve_stop_status(result.status);
        if (result.stop_reason) result.stop_reason = run_.resolve_stop_status(*result.stop_reason);
        const bool show_steps = shows_steps(arguments_.options);
        if (can_write_result_.exchange(false)) {
            if (series_) series_->write_result(result.enumeration ? std::nullopt : result.plan);
            if (plan_file_) plan_file_->write_result(result.plan, show_steps);
        }
        return make_result_report(run_, std::move(result), show_steps);
    }

    Run& run_;
    const SolveArguments arguments_;
    std::optional<OutputFile> enumeration_file_;
    std::optional<PlanFile> plan_file_;
    std::optional<PlanSeries> series_;
    std::atomic<bool> can_write_result_ = false;  ///< lets one thread use the two members above
    std::mutex mutex_;
    SolveResult latest_result_;
};

}  // namespace

Report run_solve(Run& run, const SolveArguments& arguments) {
    get_value_or_throw(check_options(arguments.options));
    const auto command = std::make_shared<SolveCommand>(run, arguments);
    run.set_stop_report(std::bind_front(&SolveCommand::make_stop_report, command));
    return command->execute();
}

}  // namespace plansat::cli
