/// Checking a plan against the input, independently of the grounder.
#pragma once

#include "plansat/problem.hpp"
#include "plansat/result.hpp"

namespace plansat {

struct ValidateOptions {
    bool trace = false;                     ///< fills `ValidateResult::trace`
    std::optional<std::string> encoding{};  ///< each `; step N` group must be a legal step of it
    std::optional<Seconds> time_limit{};
    std::optional<std::size_t> memory_limit{};
};

/// What an action changes, derived atoms included.
struct StepChanges {
    std::vector<std::string> added;
    std::vector<std::string> deleted;
};

struct ValidateResult {
    bool is_valid = false;
    Plan plan{};  ///< the actions that were applied, as the task spells them, and their cost
    /// From 1. An invalid plan has none if every action applies but the goal is missed.
    std::optional<std::size_t> failed_step{};
    std::string reason{};              ///< names the step and the condition that fail
    std::vector<StepChanges> trace{};  ///< for each of `plan.actions`
    Diagnostics warnings{};
};

/// An invalid plan is a result; text that is no plan is an `Error`.
PLANSAT_API std::expected<ValidateResult, Error> validate_plan(const Problem& problem,
                                                               std::string_view plan_text,
                                                               const ValidateOptions& options = {},
                                                               const std::stop_token& stop_token = {});

PLANSAT_API std::expected<ValidateResult, Error> validate_plan(const Problem& problem, const Plan& plan,
                                                               const ValidateOptions& options = {},
                                                               const std::stop_token& stop_token = {});

/// Reads a file or a pipe, or standard input for `-`.
PLANSAT_API std::expected<ValidateResult, Error> validate_plan_file(const Problem& problem,
                                                                    const std::filesystem::path& plan_file,
                                                                    const ValidateOptions& options = {},
                                                                    const std::stop_token& stop_token = {});

}  // namespace plansat
