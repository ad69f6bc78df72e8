// Measures what embedding the library costs, on one task:
//   bench_library repeat FILE...             10,000 solves: the time of each, and the growth of memory
//   bench_library stop SECONDS FILE...       how late a deadline and a stop request end load and solve
//   bench_library memory MEGABYTES FILE...   the peak under a memory limit, twice in one process
// The variable OPTIONS holds any of the words sat, search, optimal, horizon, exists and bfs.
#include <cstdlib>
#include <fstream>
#include <print>
#include <span>
#include <thread>

#include <plansat/plansat.hpp>

namespace {

using Clock = std::chrono::steady_clock;
using Files = std::span<char*>;
using plansat::Seconds;

double read_megabytes(std::string_view key) {
    std::ifstream status("/proc/self/status");
    for (std::string line; std::getline(status, line);) {
        if (line.starts_with(key)) return std::stod(line.substr(key.size())) / 1024;
    }
    return 0;
}

plansat::SolveOptions read_options() {
    const char* variable = std::getenv("OPTIONS");
    const std::string_view words = variable != nullptr ? variable : "";
    plansat::SolveOptions options{.optimal = words.contains("optimal")};
    if (words.contains("sat")) options.engine = "sat";
    if (words.contains("search")) options.engine = "search";
    if (words.contains("horizon")) options.horizon.emplace();
    if (words.contains("exists")) options.encoding = "exists";
    if (words.contains("bfs")) options.search = "bfs";
    return options;
}

std::expected<plansat::Problem, plansat::Error> load_files(Files files,
                                                           const plansat::LoadOptions& options = {},
                                                           const std::stop_token& stop_token = {}) {
    return files.size() == 1 ? plansat::load_problem(files[0], options, stop_token)
                             : plansat::load_problem(files[0], files[1], options, stop_token);
}

void measure_repeats(Files files) {
    const plansat::Problem problem = load_files(files).value();
    const plansat::SolveOptions options = read_options();
    const auto solve_repeatedly = [&](int count) {
        for (int i = 0; i < count; ++i)
            static_cast<void>(plansat::solve(problem, options).value().plan.value());
    };
    constexpr int solve_count = 10'000;
    solve_repeatedly(solve_count / 10);
    const double megabytes_before = read_megabytes("VmRSS:");
    const Clock::time_point start = Clock::now();
    solve_repeatedly(solve_count);
    std::println("{:.3f} ms a solve, {:+.2f} MB", Seconds(Clock::now() - start).count() * 1000 / solve_count,
                 read_megabytes("VmRSS:") - megabytes_before);
}

void measure_stop(Seconds delay, Files files) {
    for (const bool uses_token : {false, true}) {
        const Clock::time_point start = Clock::now();
        std::stop_source source;
        const std::jthread timer([&] {
            if (!uses_token) return;
            std::this_thread::sleep_for(delay);
            source.request_stop();
        });
        plansat::SolveOptions options = read_options();
        const auto problem = load_files(
            files, {.time_limit = uses_token ? std::nullopt : std::optional(delay)}, source.get_token());
        if (!uses_token) options.time_limit = delay - (Clock::now() - start);
        const bool is_stopped =
            !problem || plansat::solve(*problem, options, source.get_token()).value().stop_reason;
        const Seconds lateness = Clock::now() - start - delay;
        std::println("{} {}", uses_token ? "token" : "deadline",
                     is_stopped ? std::format("{:.4f} s late", lateness.count()) : "not reached");
    }
}

void measure_memory(double megabytes, Files files) {
    const plansat::Problem problem = load_files(files).value();
    plansat::SolveOptions options = read_options();
    options.memory_limit = static_cast<std::size_t>(megabytes * 1024 * 1024);
    options.time_limit = Seconds(10);
    const double baseline = read_megabytes("VmRSS:");
    for (int i = 0; i < 2; ++i) {
        const bool is_reached =
            plansat::solve(problem, options).value().status == plansat::Status::MemoryLimit;
        std::this_thread::sleep_for(Seconds(0.1));  // the workers may still be running
        std::println("limit {}, peak {:.2f} of it", is_reached ? "reached" : "not reached",
                     (read_megabytes("VmHWM:") - baseline) / megabytes);
    }
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): an error ends the measurement
int main(int argc, char** argv) {
    const std::span arguments(argv, static_cast<std::size_t>(argc));
    const std::string_view mode = argc > 2 ? argv[1] : "";
    if (mode == "repeat") {
        measure_repeats(arguments.subspan(2));
    } else if (mode == "stop" && argc > 3) {
        measure_stop(Seconds(std::stod(argv[2])), arguments.subspan(3));
    } else if (mode == "memory" && argc > 3) {
        measure_memory(std::stod(argv[2]), arguments.subspan(3));
    } else {
        std::println(stderr, "usage: bench_library repeat|stop SECONDS|memory MEGABYTES FILE [FILE]");
        return 2;
    }
}
