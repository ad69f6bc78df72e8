/// Loading, checking and translating a planning task.
#pragma once

#include <expected>
#include <filesystem>
#include <functional>
#include <memory>
#include <stop_token>
#include <string_view>

#include "plansat/error.hpp"

namespace plansat {

struct TaskSize {
    std::size_t fact_count = 0;
    std::size_t operator_count = 0;
};

struct ProblemData;

/// A parsed task. It is immutable, and copies share its data. The first call that needs the ground task
/// grounds it for all later ones. The last copy's destructor waits until earlier solves have freed their
/// memory.
class Problem {
public:
    /// Use `load_problem` or `parse_problem`.
    explicit Problem(std::shared_ptr<ProblemData> data) : data_(std::move(data)) {}

    /// The warnings of the parser.
    PLANSAT_API const Diagnostics& get_warnings() const;
    /// Every file that was read, also a domain that was found by its name.
    PLANSAT_API const std::vector<std::filesystem::path>& get_files() const;
    /// Empty until the task has been grounded.
    PLANSAT_API std::optional<TaskSize> get_task_size() const;

    /// For the library's own use.
    ProblemData& get_data() const { return *data_; }

private:
    std::shared_ptr<ProblemData> data_;
};

struct LoadOptions {
    /// Accepts a PDDL domain without a problem, which only `check_problem` takes.
    bool allow_domain_only = false;
    std::optional<Seconds> time_limit{};
    std::optional<std::size_t> memory_limit{};
};

/// Reads a PDDL domain and a problem, in either order.
PLANSAT_API std::expected<Problem, Error> load_problem(const std::filesystem::path& domain_file,
                                                       const std::filesystem::path& problem_file,
                                                       const LoadOptions& options = {},
                                                       const std::stop_token& stop_token = {});

/// Reads a PDDL problem with its domain beside it, a `.sas` file or a `.json` ground model.
PLANSAT_API std::expected<Problem, Error> load_problem(const std::filesystem::path& file,
                                                       const LoadOptions& options = {},
                                                       const std::stop_token& stop_token = {});

/// Parses a PDDL domain and a problem, which diagnostics call `domain` and `problem`.
PLANSAT_API std::expected<Problem, Error> parse_problem(std::string_view domain_text,
                                                        std::string_view problem_text,
                                                        const LoadOptions& options = {},
                                                        const std::stop_token& stop_token = {});

/// Parses a whole task, which diagnostics call `task`: a PDDL domain with its problem, `.sas` text or a
/// ground model.
PLANSAT_API std::expected<Problem, Error> parse_problem(std::string_view text,
                                                        const LoadOptions& options = {},
                                                        const std::stop_token& stop_token = {});

struct CheckResult {
    Diagnostics warnings{};               ///< without those of `Problem::get_warnings`
    std::optional<TaskSize> task_size{};  ///< empty for a domain without a problem
    std::size_t sas_variable_count = 0;
    std::optional<std::string>
        unsolvability_reason{};  ///< set if a quick analysis proves that there is no plan
};

/// Grounds the task, and looks for likely modelling mistakes.
PLANSAT_API std::expected<CheckResult, Error> check_problem(const Problem& problem, const Limits& limits = {},
                                                            const std::stop_token& stop_token = {});

/// Receives the next chunk of a text that may be too large to hold in memory.
using ChunkWriter = std::function<void(std::string_view)>;

struct TranslateOptions {
    std::string format = "sas";  ///< or `json`
    std::optional<Seconds> time_limit{};
    std::optional<std::size_t> memory_limit{};
};

struct TranslateResult {
    std::size_t sas_variable_count = 0;
};

/// Writes the ground task.
PLANSAT_API std::expected<TranslateResult, Error> translate(const Problem& problem,
                                                            const TranslateOptions& options,
                                                            const ChunkWriter& write,
                                                            const std::stop_token& stop_token = {});

}  // namespace plansat
