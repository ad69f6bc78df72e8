#pragma once

#include "cnf/answer.hpp"
#include "cnf/dimacs.hpp"
#include "cnf/line_reader.hpp"
#include "util/cost.hpp"

namespace plansat {

/// Streams a formula that `DimacsWriter` wrote, in any dialect. Errors throw an input `Exception`.
class DimacsReader {
public:
    /// Reads the comments and the `p` line. The variable map gets only the fields that decoding needs.
    DimacsReader(std::istream& in, const std::string& name);

    const VariableMap& get_variable_map() const { return variable_map_; }
    FormulaSize get_formula_size() const { return size_; }
    /// Reads the clauses, and throws unless `model` satisfies the hard ones and, if there are queries, one of
    /// them. `optimum` must be the weight of the soft clauses that it falsifies. Returns the horizon at which
    /// the model reaches the goal.
    int check_model(const Model& model, std::optional<std::int64_t> optimum = {});
    /// For an answer without a model. Throws if an iCNF or WCNF file is truncated: their solvers have no
    /// counts by which to detect that.
    void check_complete();

private:
    struct Evaluation {
        std::int64_t max_variable = 0;
        Cost falsified_weight = 0;
        std::optional<int> first_satisfied_query{};  ///< its horizon
    };

    void read_comment();
    void check_header() const;
    /// Reads the rest of the file. `model` may be null.
    Evaluation read_body(const Model* model);
    /// Passes each literal before the next 0 to `visit`. Returns false if the file ends first.
    template <class Visitor>
    bool read_literals(const Visitor& visit);
    /// Skips to the next word that is outside a comment. Returns false at the end of the file.
    bool find_next_word();
    void check_variable_count(const Model& model, std::int64_t variable_count) const;

    LineReader lines_;
    VariableMap variable_map_;
    FormulaSize size_;
};

}  // namespace plansat
