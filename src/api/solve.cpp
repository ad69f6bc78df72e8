// `solve` works on a thread of its own, and its caller only waits and runs the callbacks. So the call returns
// as soon as the result is final or a limit is reached, even while CaDiCaL collects garbage or the engines
// are being freed.
#include "plansat/solve.hpp"

#include "api/call.hpp"
#include "api/problem_data.hpp"
#include "api/solve_options.hpp"
#include "diagnosis/unsolvability.hpp"
#include "platform/resources.hpp"
#include "portfolio/exported_engine.hpp"
#include "portfolio/planner.hpp"

namespace plansat {
namespace {

constexpr std::chrono::milliseconds progress_interval{100};
/// The workers test the memory limit too, but not inside CaDiCaL's simplification.
constexpr std::chrono::milliseconds memory_poll_interval{5};

/// What the calling thread and the worker share.
struct SolveJob {
    SolveJob(const SolveOptions& options, const std::stop_token& stop_token)
        : configuration(resolve_options(options)),
          context(make_context({options.time_limit, options.memory_limit}, stop_token)) {}

    const SolverConfiguration configuration;
    Context context;
    SolveProgress progress;
    std::optional<Error> error;  ///< written before `has_error` is set
    std::atomic<bool> has_error = false;
    std::atomic<bool> is_done = false;
};

void solve_task(ProblemData& problem, SolveJob& job) {
    check_limits_now();
    const Task& task = problem.get_task();
    const PhaseScope scope(Phase::Analysis);
    const Input& input = problem.input;
    const auto reason = detect_trivial_unsolvability(task, input.lifted ? &*input.lifted : nullptr);
    if (!reason) return run_planner(input, task, job.configuration, job.progress);

    if (job.configuration.proof_directory) prepare_proof_directory(*job.configuration.proof_directory, input);
    job.progress.report_start({task.facts.size(), task.operators.size()});
    job.progress.report_status(Status::Unsolvable, std::nullopt,
                               [&](SolveResult& result) { result.reason = *reason; });
}

void run_worker(ProblemData& problem, SolveJob& job, std::list<BackgroundThreads::Entry> earlier_workers) {
    earlier_workers.clear();
    job.context.start_memory_measurement();
    const Stopwatch stopwatch;
    const auto outcome = call_in_context(job.context, [&](Diagnostics&) { solve_task(problem, job); });
    if (!outcome && outcome.error().kind == ErrorKind::MemoryLimit) {
        job.context.request_stop(StopReason::MemoryLimit);
    } else if (!outcome && job.context.get_stop_reason() == StopReason::None) {
        job.error = outcome.error();
        job.has_error = true;
    }
    job.context.request_stop(StopReason::Finished);
    // The allocator would keep it, and the next limit would count from there.
    if (job.context.has_memory_limit() && stopwatch.get_elapsed() > memory_poll_interval)
        release_free_memory();
    job.is_done = true;
}

SolveResult get_result(SolveJob& job) {
    auto [result, is_decided] = job.progress.get_snapshot();
    copy_phase_times(job.context, result);
    result.stop_reason = to_stop_status(job.context.get_stop_reason());
    if (job.configuration.optimal && result.plan && !result.proven.cost && !result.cheapest_within_steps) {
        result.plan.reset();
        is_decided = false;
    }
    if (!is_decided) result.status = result.stop_reason.value_or(Status::GaveUp);
    if (!is_decided && result.stop_reason) result.reason = job.context.describe_activity();
    if (job.configuration.cross_check && !result.cross_check) result.cross_check.emplace();
    if (job.configuration.horizon_query == HorizonQuery::Plans && !result.enumeration)
        result.enumeration = {.is_complete = is_decided};
    return result;
}

void deliver_events(SolveJob& job, const SolveOptions& options, Clock::time_point wait_deadline) {
    for (const SolveProgress::Event& event :
         job.progress.wait_for_events(job.context.get_stop_token(), wait_deadline)) {
        if (const auto* size = std::get_if<TaskSize>(&event)) invoke_callback(options.on_start, *size);
        if (const auto* report = std::get_if<HorizonReport>(&event))
            invoke_callback(options.on_horizon, *report);
        if (const auto* plan = std::get_if<Plan>(&event)) invoke_callback(options.on_plan, *plan);
        // After a stop, queued plans are dropped: a slow callback would overrun the limit.
        if (const auto* enumerated = std::get_if<SolveProgress::EnumeratedPlan>(&event);
            enumerated != nullptr && !job.context.poll_limits()) {
            invoke_callback(options.on_plan, enumerated->plan);
            job.progress.acknowledge_enumerated_plan(enumerated->plan);
        }
    }
}

void supervise_job(SolveJob& job, const SolveOptions& options) {
    Clock::time_point next_progress = Clock::now() + progress_interval;
    while (!job.context.poll_limits()) {
        if (Clock::now() >= next_progress) {
            if (options.on_progress) invoke_callback(options.on_progress, get_result(job));
            next_progress = Clock::now() + progress_interval;
        }
        const Clock::time_point next_poll =
            options.memory_limit ? Clock::now() + memory_poll_interval : next_progress;
        deliver_events(job, options, std::min(next_poll, job.context.get_deadline().value_or(next_poll)));
    }
}

/// Stops the job, and leaves its thread to the problem, however the call ends.
class WorkerGuard {
public:
    WorkerGuard(ProblemData& problem, const std::shared_ptr<SolveJob>& job, bool waits_for_earlier_workers)
        : problem_(problem), job_(job) {
        std::list<BackgroundThreads::Entry> earlier_workers;
        if (waits_for_earlier_workers) earlier_workers = problem.background_threads.take_all();
        thread_ = std::jthread([&problem, job, earlier = std::move(earlier_workers)]() mutable {
            run_worker(problem, *job, std::move(earlier));
        });
    }
    WorkerGuard(const WorkerGuard&) = delete;
    WorkerGuard& operator=(const WorkerGuard&) = delete;

    ~WorkerGuard() {
        job_->context.request_stop(StopReason::Interrupted);
        job_->progress.freeze();
        job_->context.get_cleanups().run_all_cleanups();
        problem_.background_threads.add({std::move(thread_), {job_, &job_->is_done}});
    }

private:
    ProblemData& problem_;
    std::shared_ptr<SolveJob> job_;
    std::jthread thread_;
};

}  // namespace

std::expected<void, Error> check_options(const SolveOptions& options) {
    return call_with_limits(Limits(), {}, [&](Diagnostics&) { resolve_options(options); });
}

std::expected<SolveResult, Error> solve(const Problem& problem, const SolveOptions& options,
                                        const std::stop_token& stop_token) {
    const auto run_job = [&](Diagnostics&) -> std::expected<SolveResult, Error> {
        const auto job = std::make_shared<SolveJob>(options, stop_token);
        {
            // Memory that earlier solves still hold must not count as the baseline of this limit.
            const WorkerGuard worker(problem.get_data(), job, options.memory_limit.has_value());
            supervise_job(*job, options);
        }
        deliver_events(*job, options, Clock::now());
        if (job->has_error) return std::unexpected(*job->error);
        return get_result(*job);
    };
    return call_with_limits(Limits(), {}, run_job).and_then(std::identity());
}

}  // namespace plansat
