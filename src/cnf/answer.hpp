// The output of an external SAT solver.
#pragma once

#include <cstdint>
#include <istream>
#include <optional>
#include <string>
#include <vector>

#include "cnf/line_reader.hpp"
#include "cnf/lit.hpp"
#include "plansat/result.hpp"
#include "util/bitset.hpp"

namespace plansat {

/// A partial assignment: neither literal of a variable that the solver omitted holds.
class Model {
public:
    bool holds(Lit lit) const {
        return lit.get_variable() <= max_variable_ && ConstBitSpan(true_literals_).test(get_bit_index(lit));
    }
    void set(Lit lit);
    std::int32_t get_max_variable() const { return max_variable_; }

private:
    static std::size_t get_bit_index(Lit lit) {
        return 2 * static_cast<std::size_t>(lit.get_variable()) + (lit.is_positive() ? 0 : 1);
    }

    std::vector<BitWord> true_literals_ = std::vector<BitWord>(1);
    std::int32_t max_variable_ = 0;
};

struct Answer {
    SatResult result = SatResult::Unknown;
    Model model;
    std::optional<std::int64_t> optimum{};  ///< the objective value that a MaxSAT solver reports as optimal
};

/// The result that `word` names in an `s` line or in MiniSat's result file.
std::optional<SatResult> parse_result(std::string_view word);

/// Reads the remaining literals of the line into `model`, and sets `is_terminated` at the terminating 0.
void read_values(LineReader& lines, Model& model, bool& is_terminated);

/// Reads the `s` and `v` lines of a competition solver, or MiniSat's result file. `name` is for errors,
/// which throw an input `Exception`.
Answer read_answer(std::istream& in, const std::string& name);

}  // namespace plansat
