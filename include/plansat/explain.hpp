/// The teaching views of a task and its formula.
#pragma once

#include "plansat/problem.hpp"
#include "plansat/result.hpp"

namespace plansat {

/// The options of `plansat explain`.
struct ExplainOptions {
    std::optional<int> horizon{};  ///< the default is the first that has a plan
    std::string encoding = "psc";
    std::optional<std::string> drop{};  ///< leaves out this family of clauses
    bool as_written = false;            ///< keeps to the textbook's literal families
    std::vector<std::string> show{};    ///< the sections; empty for all

    // These three select the constraints to list.
    std::optional<std::string> family{};
    std::optional<int> step{};
    std::optional<std::string> name{};
    std::optional<int> limit{};  ///< of the lines in each list

    bool include_json = false;
    bool include_html = false;
    std::optional<Seconds> time_limit{};  ///< a longer one also lets the solver work for longer
    std::optional<std::size_t> memory_limit{};
};

struct ExplainResult {
    std::string text{};  ///< for a terminal
    std::string json{};  ///< with `include_json`: one object
    std::string html{};  ///< with `include_html`: one interactive page that works offline
    /// The status and the plan of the horizon, if the section `verdict` is shown.
    std::optional<SolveResult> verdict{};
    bool has_spurious_model = false;  ///< the model that is shown is no plan, since clauses were left out
};

/// Applies the rules that `explain` applies first, without a task.
PLANSAT_API std::expected<void, Error> check_options(const ExplainOptions& options);

PLANSAT_API std::expected<ExplainResult, Error> explain(const Problem& problem,
                                                        const ExplainOptions& options = {},
                                                        const std::stop_token& stop_token = {});

}  // namespace plansat
