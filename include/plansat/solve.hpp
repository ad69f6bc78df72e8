/// Finding plans.
#pragma once

#include <algorithm>

#include "plansat/problem.hpp"
#include "plansat/result.hpp"

namespace plansat {

/// The horizons `first`, `first + stride`, ... and always `last`.
struct HorizonRange {
    int first = 0;
    std::optional<int> last{};  ///< empty for an open end
    int stride = 1;

    std::optional<int> get_next(int horizon) const {
        const int end = last.value_or(INT32_MAX);
        if (horizon >= end) return std::nullopt;
        return horizon + std::min(stride, end - horizon);
    }
};

/// The value of `SolveOptions::plans` that sets no limit.
inline constexpr std::uint64_t all_plans = UINT64_MAX;

/// The options of `plansat solve`, with the same defaults and rules. `list_choices` has the valid names.
struct SolveOptions {
    std::optional<Seconds> time_limit{};
    std::optional<std::size_t> memory_limit{};

    std::optional<std::string> engine{};  ///< `auto`, `sat` or `search`; the other options may imply it
    bool optimal = false;                 ///< finds a cheapest plan, and proves it
    bool anytime = false;                 ///< improves the plan until a limit, a stop request or a proof
    bool cross_check = false;             ///< solves by SAT and by search, and compares the lengths
    std::optional<int> threads{};         ///< at most 1,024
    std::uint32_t seed = 0;               ///< with one thread, the same seed gives the same plan

    /// Decides these in order, up to the first with a plan. With a single horizon, `optimal` finds the
    /// cheapest plan within it.
    std::optional<HorizonRange> horizon{};
    /// Passes up to this many plans of a single horizon to `on_plan`. They differ as sequences of steps, idle
    /// steps aside.
    std::optional<std::uint64_t> plans{};
    std::optional<std::string> encoding{};
    bool plain = false;  ///< leaves out derived clauses
    std::optional<std::filesystem::path> proof_directory{};

    /// The `argv` of an external SAT solver, where `{}` stands for the formula's path. Needs `SIGCHLD` not
    /// ignored.
    std::vector<std::string> solver{};
    std::optional<int> jobs{};  ///< the number of its processes at a time
    std::optional<std::filesystem::path> work_directory{};
    std::optional<std::uint64_t> solver_data_limit{};  ///< its soft `RLIMIT_DATA`; inherited by default

    std::optional<std::string> search{};  ///< one textbook search
    std::optional<std::string> heuristic{};
    std::optional<std::int64_t> max_nodes{};
    std::optional<int> max_depth{};

    // Callbacks run on the thread that calls `solve`, and never after it has returned.

    /// Once the task is grounded and the options are known to fit it.
    std::function<void(const TaskSize&)> on_start{};
    std::function<void(const HorizonReport&)> on_horizon{};
    /// For each plan that is cheaper than all before it. With `plans`, for each plan: the enumeration waits
    /// for a slow callback.
    std::function<void(const Plan&)> on_plan{};
    /// About every 0.1 s, with the result so far.
    std::function<void(const SolveResult&)> on_progress{};
};

/// Applies the rules that `solve` applies first, without a task.
PLANSAT_API std::expected<void, Error> check_options(const SolveOptions& options);

/// A limit or a stop request gives a result, not an `Error`.
PLANSAT_API std::expected<SolveResult, Error> solve(const Problem& problem, const SolveOptions& options = {},
                                                    const std::stop_token& stop_token = {});

struct ComparisonRow {
    std::string name;                          ///< such as `forall` or `astar lmcut`
    SolveOptions options;                      ///< those that give this row
    std::expected<SolveResult, Error> result;  ///< an error if the method does not support the task
    Seconds time{};
};

struct Comparison {
    std::vector<ComparisonRow> rows;
    std::optional<Status> stop_reason{};  ///< set if rows are missing
};

/// Runs every textbook search and every encoding. Each row has 3 s or an even share of the time that is left,
/// and the whole memory limit.
PLANSAT_API std::expected<Comparison, Error> compare(const Problem& problem, const Limits& limits = {},
                                                     const std::stop_token& stop_token = {});

}  // namespace plansat
