#include "cnf/answer.hpp"

#include <algorithm>
#include <cassert>
#include <format>
#include <optional>

#include "util/context.hpp"

namespace plansat {

std::optional<SatResult> parse_result(std::string_view word) {
    if (word == "SATISFIABLE" || word == "SAT") return SatResult::Sat;
    if (word == "UNSATISFIABLE" || word == "UNSAT") return SatResult::Unsat;
    if (word == "UNKNOWN" || word == "INDET" || word == "INDETERMINATE") return SatResult::Unknown;
    return std::nullopt;
}

void read_values(LineReader& lines, Model& model, bool& is_terminated) {
    while (!lines.get_remainder().empty()) {
        const Lit lit(lines.read_int32());
        if (is_terminated) lines.fail("values follow the model's closing 0");
        is_terminated = !lit.is_valid();
        if (is_terminated) continue;
        if (model.holds(~lit))
            lines.fail(std::format("variable {} is both true and false", lit.get_variable()));
        model.set(lit);
    }
}

void Model::set(Lit lit) {
    assert(lit.is_valid());
    max_variable_ = std::max(max_variable_, lit.get_variable());
    const std::size_t word_count = get_bit_index(lit) / bits_per_word + 1;
    if (word_count > true_literals_.size()) {
        check_allocation((word_count - true_literals_.size()) * sizeof(BitWord));
        true_literals_.resize(word_count);
    }
    BitSpan(true_literals_).set(get_bit_index(lit));
}

Answer read_answer(std::istream& in, const std::string& name) {
    LineReader lines(in, name);
    std::optional<SatResult> result;
    Model model;
    bool has_values = false;
    bool is_undecided = false;  // CaDiCaL reports its limits in a comment
    bool is_terminated = false;
    bool has_unprefixed_values = false;  // MiniSat's result file has no `v` prefix
    while (lines.read_line()) {
        const std::string_view first = has_unprefixed_values ? "v" : lines.read_word();
        if (first == "v") {
            has_values = true;
            read_values(lines, model, is_terminated);
        } else if (first == "c" && lines.get_remainder() == "UNKNOWN") {
            is_undecided = true;
        } else if (first == "s" || (lines.get_remainder().empty() && parse_result(first))) {
            const std::optional<SatResult> line_result =
                parse_result(first == "s" ? lines.read_word() : first);
            if (!line_result) lines.fail("expected SATISFIABLE, UNSATISFIABLE or UNKNOWN after 's'");
            if (result && result != line_result) lines.fail("this result contradicts an earlier result line");
            result = line_result;
            has_unprefixed_values = first == "SAT";
        }
    }
    if (!result && is_undecided) return {};
    if (!result) lines.fail("no result: expected a line 's SATISFIABLE', or MiniSat's 'SAT'");
    if (result == SatResult::Sat && !has_values)
        lines.fail("the answer is 'satisfiable', but it gives no values");
    if (result == SatResult::Sat && !is_terminated)
        lines.fail("the model lacks its closing 0: the file is truncated");
    return {*result, std::move(model)};
}

}  // namespace plansat
