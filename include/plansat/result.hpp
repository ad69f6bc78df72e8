/// What `solve` and `decode` return.
#pragma once

#include <array>
#include <string_view>

#include "plansat/error.hpp"

namespace plansat {

enum class Status {
    Solved,
    Unsolvable,         ///< proven
    GaveUp,             ///< a node limit, an incomplete search or an undecided horizon
    NoPlanWithinBound,  ///< proven for the given horizons
    TimeLimit,
    MemoryLimit,
    Interrupted,  ///< by the stop token
};

/// A plan that has passed validation against the input.
struct Plan {
    std::vector<std::string> actions{};  ///< such as `(stack a b)`
    std::vector<int> steps{};            ///< the parallel step of each action, if one formula gave the plan
    double cost = 0;                     ///< `exact_cost`, rounded to the nearest double
    std::string exact_cost = "0";        ///< in decimal digits
    bool has_unit_costs = true;
};

/// What is proven minimal.
struct Proven {
    bool steps = false;
    bool length = false;
    bool cost = false;
};

enum class SatResult { Sat, Unsat, Unknown };

struct HorizonReport {
    int horizon = 0;
    SatResult result = SatResult::Unknown;
    std::int64_t variable_count = 0;
    std::int64_t clause_count = 0;
    Seconds time{};
    bool is_below_lower_bound = false;  ///< refuted without a call of the solver
};

struct SearchStatistics {
    std::int64_t expanded = 0;
    std::int64_t generated = 0;
    std::int64_t evaluated = 0;
    std::optional<std::string> initial_heuristic_value{};  ///< in decimal digits
};

struct CrossCheck {
    bool is_sat_finished = false;
    bool is_search_finished = false;
    std::optional<std::size_t> shortest_length{};  ///< empty unless the search has found a plan
};

/// What `SolveOptions::plans` has given.
struct Enumeration {
    std::uint64_t plan_count = 0;  ///< the number of calls of `on_plan`
    bool is_complete = false;      ///< it is proven that the horizon has no further plan
};

/// The wall-clock time of a phase, summed over all threads.
struct PhaseTime {
    std::string_view name;
    Seconds time{};
};

struct SolveResult {
    /// `Solved` exactly if there is a plan, even if a limit ended the call.
    Status status = Status::GaveUp;
    std::optional<Plan> plan{};
    Proven proven{};
    /// `TimeLimit`, `MemoryLimit` or `Interrupted`, if one of them ended the call.
    std::optional<Status> stop_reason{};
    std::string reason{};    ///< why there is no plan, where that is known
    std::string engine{};    ///< `sat` or `search`: what gave the result, if anything did
    std::string encoding{};  ///< if a formula gave the result
    std::vector<HorizonReport> horizons{};
    std::optional<SearchStatistics> search_statistics{};
    std::optional<CrossCheck> cross_check{};
    std::array<PhaseTime, 6> phase_times{
        {{"reading"}, {"grounding"}, {"analysis"}, {"encoding"}, {"solving"}, {"trimming"}}};
    /// With `SolveOptions::plans`; `plan` is then the first plan.
    std::optional<Enumeration> enumeration{};
    /// With `optimal` and a single horizon: no plan of at most this many steps is cheaper than `plan`.
    std::optional<int> cheapest_within_steps{};
};

/// The text of an IPC plan file. With `show_steps`, a comment opens each parallel step.
PLANSAT_API std::string format_plan(const Plan& plan, bool show_steps = false);

}  // namespace plansat
