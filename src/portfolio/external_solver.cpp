// Horizons decided by an external solver, under the conventions of the SAT Competition.

#include <algorithm>
#include <deque>
#include <format>
#include <fstream>
#include <thread>

#include <boost/algorithm/string/replace.hpp>

#include "cnf/answer.hpp"
#include "platform/processes.hpp"
#include "portfolio/exported_engine.hpp"
#include "util/exception.hpp"
#include "util/text.hpp"

namespace plansat {
namespace {

/// Short beside the start of any solver, and long enough to leave the cores to them.
constexpr std::chrono::milliseconds poll_interval{1};

/// The end of what a solver wrote to one of its streams, indented under a title.
std::string format_last_lines(const std::filesystem::path& path, std::string_view title) {
    constexpr std::size_t max_line_count = 8;
    constexpr std::size_t max_column_count = 160;
    std::deque<std::string> lines;
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
        lines.push_back(line.substr(0, max_column_count));
        if (lines.size() > max_line_count) lines.pop_front();
    }
    std::string text = lines.empty() ? "" : std::format("\n  its last lines on {}:", title);
    for (const std::string& line : lines) text += "\n    " + make_printable(line);
    return text;
}

/// Solvers exit with 10 or 20 for their verdict, wrappers often with 0, and CryptoMiniSat with 15 at a limit.
bool is_consistent_exit(ExitStatus exit, SatResult result) {
    const int result_code = result == SatResult::Sat ? 10 : result == SatResult::Unsat ? 20 : 15;
    return exit.signal == 0 && (exit.code == 0 || exit.code == result_code);
}

class ModelChecker final : public ClauseSink {
public:
    explicit ModelChecker(const Model& model) : model_(model) {}

    void receive_clause(Family family, Clause clause) override {
        if (std::ranges::any_of(clause, [&](Lit lit) { return model_.holds(lit); })) return;
        throw Exception(ErrorKind::Io,
                        std::format("its model is no plan, since it breaks a clause of the family '{}'",
                                    get_choice_name(family_choices, family)));
    }

private:
    const Model& model_;
};

class ExternalSolverEngine final : public ExportedEngine {
public:
    explicit ExternalSolverEngine(Setup setup)
        : ExportedEngine(std::move(setup)),
          directory_(get_setup().options.work_directory),
          processes_(get_setup().options.solver_data_limit),
          next_horizon_(get_setup().options.horizons.value().first) {}

    SearchStatus run(Work slice) override {
        const Stopwatch stopwatch;
        const auto get_elapsed_work = [&] {
            return static_cast<Work>(stopwatch.get_elapsed() / poll_interval) * work_per_millisecond;
        };
        SearchStatus status = SearchStatus::Running;
        do {
            check_limits_now();
            collect_finished_jobs();
            if (!jobs_.empty() && !jobs_.front().process) {
                status = conclude_first_job();
            } else if (next_horizon_ && count_running_jobs() < get_setup().options.job_count) {
                start_next_job();
            } else {
                std::this_thread::sleep_for(poll_interval);
            }
        } while (status == SearchStatus::Running && get_elapsed_work() < slice);
        add_work(get_elapsed_work());
        return status;
    }

private:
    struct Job {
        int horizon = 0;
        std::optional<ProcessPool::Handle> process{};  ///< while it runs
        Stopwatch stopwatch{};
        Seconds time{};
        SatResult result = SatResult::Unknown;
        GroundPlan plan{};
        std::string error_message{};
    };

    std::filesystem::path get_path(int horizon, std::string_view extension) const {
        return directory_.get_path() / std::format("horizon-{}.{}", horizon, extension);
    }

    std::ptrdiff_t count_running_jobs() const {
        return std::ranges::count_if(jobs_, [](const Job& job) { return job.process.has_value(); });
    }

    void start_next_job() {
        const int horizon =
            std::exchange(next_horizon_, get_setup().options.horizons.value().get_next(*next_horizon_))
                .value();
        write_formula(horizon, get_path(horizon, "cnf"));
        std::vector<std::string> argv = get_setup().options.solver;
        for (std::string& argument : argv)
            boost::replace_all(argument, "{}", get_path(horizon, "cnf").string());
        jobs_.push_back(
            {horizon, processes_.start(std::move(argv), get_path(horizon, "out"), get_path(horizon, "err"))});
    }

    /// A plan or an error waits for the horizons before it, so the number of jobs never changes the outcome.
    void collect_finished_jobs() {
        for (auto job = jobs_.begin(); job != jobs_.end(); ++job) {
            const std::optional<ExitStatus> exit =
                job->process ? processes_.poll(*job->process) : std::nullopt;
            if (!exit) continue;
            job->process.reset();
            job->time = job->stopwatch.get_elapsed();
            read_result(*job, *exit);
            if (job->result == SatResult::Sat || !job->error_message.empty()) return stop_after(job->horizon);
        }
    }

    void stop_after(int horizon) {
        std::vector<ProcessPool::Handle> obsolete_processes;
        for (; jobs_.back().horizon > horizon; jobs_.pop_back()) {
            if (jobs_.back().process) obsolete_processes.push_back(*jobs_.back().process);
        }
        processes_.stop(obsolete_processes);
        next_horizon_.reset();
    }

    void read_result(Job& job, ExitStatus exit) {
        try {
            std::ifstream output(get_path(job.horizon, "out"));
            const Answer answer = read_answer(output, "its output");
            if (!is_consistent_exit(exit, answer.result))
                throw Exception(
                    ErrorKind::Io,
                    std::format("solver exit status {} is inconsistent with its reported result", exit.code));
            if (answer.result == SatResult::Sat) job.plan = extract_plan(answer.model, job.horizon);
            job.result = answer.result;
        } catch (const Exception& exception) {
            job.error_message = std::format(
                "the solver '{}' failed at horizon {} and {}\n  {}{}{}", get_setup().options.solver.front(),
                job.horizon, exit.get_text(), exception.what(),
                format_last_lines(get_path(job.horizon, "out"), "standard output"),
                format_last_lines(get_path(job.horizon, "err"), "standard error"));
        }
        std::error_code error;
        for (const char* extension : {"cnf", "out", "err"})
            std::filesystem::remove(get_path(job.horizon, extension), error);
    }

    GroundPlan extract_plan(const Model& model, int horizon) {
        ModelChecker checker(model);
        get_exporter().get_formula().add_all(horizon, checker);
        return get_exporter().get_formula().read_plan(horizon, [&](Lit lit) { return model.holds(lit); });
    }

    SearchStatus conclude_first_job() {
        Job job = std::move(jobs_.front());
        jobs_.pop_front();
        if (!job.error_message.empty()) throw Exception(ErrorKind::Io, job.error_message);
        return conclude_horizon(job.horizon, job.result, job.time, std::move(job.plan));
    }

    TemporaryDirectory directory_;
    ProcessPool processes_;  ///< after the directory, so that they end before it is removed
    std::deque<Job> jobs_;   ///< by horizon
    std::optional<int> next_horizon_;
};

}  // namespace

std::unique_ptr<Engine> make_external_solver_engine(ExportedEngine::Setup setup) {
    check_executable(setup.options.solver.front());
    return std::make_unique<ExternalSolverEngine>(std::move(setup));
}

}  // namespace plansat
