// Self-describing DIMACS files: comments name each variable, so a stored formula can be decoded after the
// encoder has changed.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "cnf/clause_sink.hpp"
#include "plansat/solve.hpp"
#include "util/escapes.hpp"

namespace plansat {

enum class Dialect {
    Cnf,
    Incremental,  ///< iCNF: clauses, then one `a` line of assumptions for each query
    Weighted,     ///< WCNF of the MaxSAT Evaluation 2022: `h` or a weight before each clause, and no `p` line
};

/// The limit on the sum of a WCNF file's weights.
inline constexpr std::int64_t max_weight_sum = INT64_MAX;

/// Variable `v + t * period` is variable `v` at time `t`.
struct VariableMap {
    struct Entry {
        std::int32_t variable = 0;
        std::string name;
    };

    std::string version;
    std::string options;
    std::string input_hash;
    int horizon = 0;
    std::int32_t period = 0;
    std::vector<Entry> facts;
    std::vector<Entry> operators;  ///< in the order in which a step executes them
    std::vector<Entry> auxiliaries;
    Dialect dialect = Dialect::Cnf;
    HorizonRange queries{};   ///< the horizon of each query of an incremental formula; ends at `horizon`
    int weight_decimals = 0;  ///< a weight is a cost times 10^`weight_decimals`
};

/// The number of horizons in `range`, which must have an end.
std::int64_t count_horizons(const HorizonRange& range);

struct FormulaSize {
    std::int64_t variables = 0;
    std::int64_t clauses = 0;
};

using ChunkWriter = std::function<void(std::string_view)>;

class DimacsWriter final : public ClauseSink {
public:
    /// Writes the comments, and the `p` line if the dialect has one.
    DimacsWriter(const VariableMap& variable_map, FormulaSize size, ChunkWriter write);

    void receive_clause(Family family, Clause clause) override;
    /// Only in the weighted dialect.
    void add_soft_clause(std::int64_t weight, Lit lit);
    /// Only in the incremental dialect, after the last clause: CaDiCaL rejects a clause that follows a query.
    void add_query(Lit assumption);
    /// Writes what is still buffered.
    void finish();

private:
    void write_line(std::string_view prefix, Clause clause);

    std::string_view clause_prefix_;
    ChunkWriter write_;
    std::vector<char> buffer_;
    std::size_t used_ = 0;
};

/// Replaces each backslash, control character and leading or trailing space of `name` by `\xHH`, so that it
/// survives in a comment line.
std::string escape_name(std::string_view name);

}  // namespace plansat
