/// Formulas for other solvers, and their answers.
#pragma once

#include <iosfwd>

#include "plansat/problem.hpp"
#include "plansat/result.hpp"

namespace plansat {

/// The options of `plansat encode`.
struct EncodeOptions {
    int horizon = 0;
    std::string format = "dimacs";          ///< or `icnf`, `wcnf`, `minizinc`
    std::optional<std::string> encoding{};  ///< the default is `forall`, or `psc` with `as_written`
    bool plain = false;                     ///< leaves out derived clauses
    bool break_symmetries = false;          ///< keeps satisfiability, but removes plans
    std::optional<std::string> drop{};      ///< leaves out this family of clauses
    bool as_written = false;                ///< keeps to the textbook's literal families
    /// `icnf` has a query for `horizon`, for every `horizon_stride`-th horizon after it, and for this one.
    /// Other formats only fail before the first byte if this later horizon is past the limit of a formula.
    std::optional<int> last_horizon{};
    int horizon_stride = 1;                    ///< only for `icnf`
    std::optional<std::string> compression{};  ///< `gzip` or `xz`
    std::optional<Seconds> time_limit{};
    std::optional<std::size_t> memory_limit{};
};

struct EncodeResult {
    std::string encoding;
    std::int64_t variable_count = 0;
    std::int64_t clause_count = 0;  ///< with the soft clauses of `wcnf`
    std::int64_t query_count = 0;   ///< only `icnf` has queries
};

/// Applies the rules that `encode` applies first, without a task.
PLANSAT_API std::expected<void, Error> check_options(const EncodeOptions& options);

/// Streams one file; memory does not grow with the horizon. The problem keeps the clause
/// templates of the last call, so that further horizons with the same options cost only their output.
PLANSAT_API std::expected<EncodeResult, Error> encode(const Problem& problem, const EncodeOptions& options,
                                                      const ChunkWriter& write,
                                                      const std::stop_token& stop_token = {});

struct DecodeOptions {
    std::string formula_name = "formula";  ///< for error messages
    std::string answer_name = "answer";
    std::optional<Seconds> time_limit{};
    std::optional<std::size_t> memory_limit{};
};

/// Turns a solver's output for a `dimacs`, `icnf` or `wcnf` formula of `encode` into a validated plan. Each
/// stream may be compressed with gzip or xz, and need not be seekable.
PLANSAT_API std::expected<SolveResult, Error> decode(const Problem& problem, std::istream& formula,
                                                     std::istream& answer, const DecodeOptions& options = {},
                                                     const std::stop_token& stop_token = {});

}  // namespace plansat
