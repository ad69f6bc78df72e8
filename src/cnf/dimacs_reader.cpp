#include "cnf/dimacs_reader.hpp"

#include <algorithm>
#include <format>

namespace plansat {
namespace {

std::string_view get_size_line_name(Dialect dialect) {
    return dialect == Dialect::Cnf ? "p cnf" : dialect == Dialect::Incremental ? "c inccnf" : "c wcnf";
}

}  // namespace

DimacsReader::DimacsReader(std::istream& in, const std::string& name) : lines_(in, name) {
    while (lines_.read_line() && lines_.consume_word("c")) read_comment();
    if (lines_.get_remainder().starts_with("% plansat"))
        lines_.fail(
            "this is a MiniZinc model, whose output is a plan file: check that with 'plansat validate'");
    if (variable_map_.dialect == Dialect::Incremental) {
        if (!lines_.consume_word("p") || !lines_.consume_word("inccnf"))
            lines_.fail("expected the 'p inccnf' line of an iCNF formula");
    } else if (variable_map_.dialect == Dialect::Cnf) {
        if (!lines_.consume_word("p") || !lines_.consume_word("cnf"))
            lines_.fail(
                "expected the 'p cnf' line of a DIMACS formula, or an iCNF or WCNF header of 'plansat "
                "encode'");
        size_ = {lines_.read_int32(), lines_.read_int64()};
    }
    if (variable_map_.dialect != Dialect::Weighted) lines_.skip_remainder();
    variable_map_.queries.last = variable_map_.horizon;
    check_header();
}

void DimacsReader::check_header() const {
    if (variable_map_.input_hash.empty()) {
        lines_.fail("the formula lacks the comments that 'plansat encode' writes, which name its variables");
    }
    const std::int64_t last_step_start = std::int64_t{variable_map_.horizon - 1LL} * variable_map_.period;
    bool is_consistent = variable_map_.horizon >= 0 && variable_map_.period >= 0 &&
                         last_step_start + variable_map_.period <= size_.variables;
    for (const VariableMap::Entry& op : variable_map_.operators) {
        is_consistent = is_consistent && op.variable > 0 && op.variable <= variable_map_.period;
    }
    if (!is_consistent) {
        lines_.fail(std::format(
            "the horizon, period or operator variables in the comments are inconsistent with the '{}' line",
            get_size_line_name(variable_map_.dialect)));
    }
    const HorizonRange& queries = variable_map_.queries;
    if (queries.first < 0 || queries.first > variable_map_.horizon || queries.stride < 1)
        lines_.fail(
            "the 'c queries' line needs a first horizon from 0 to 'c horizon', and a positive stride");
}

void DimacsReader::read_comment() {
    const std::string_view key = lines_.read_word();
    if (key == "format" && lines_.get_remainder() != "1") {
        lines_.fail("the formula has a newer format: decode it with the plansat that wrote it");
    }
    if (key == "options") variable_map_.options = lines_.get_remainder();
    if (key == "input") variable_map_.input_hash = lines_.read_word();
    if (key == "horizon") variable_map_.horizon = lines_.read_int32();
    if (key == "period") variable_map_.period = lines_.read_int32();
    if (key == "queries")
        variable_map_.queries = {.first = lines_.read_int32(), .stride = lines_.read_int32()};
    if (key == "inccnf" || key == "wcnf") {
        variable_map_.dialect = key == "wcnf" ? Dialect::Weighted : Dialect::Incremental;
        size_ = {lines_.read_int32(), lines_.read_int64()};
    }
    if (key == "operator")
        variable_map_.operators.push_back({lines_.read_int32(), unescape_name(lines_.get_remainder())});
}

bool DimacsReader::find_next_word() {
    while (lines_.get_remainder().empty()) {
        do {
            if (!lines_.read_line()) return false;
        } while (lines_.get_remainder().starts_with('c'));
    }
    return true;
}

template <class Visitor>
bool DimacsReader::read_literals(const Visitor& visit) {
    while (find_next_word()) {
        const Lit lit(lines_.read_int32());
        if (!lit.is_valid()) return true;
        visit(lit);
    }
    return false;
}

DimacsReader::Evaluation DimacsReader::read_body(const Model* model) {
    const Dialect dialect = variable_map_.dialect;
    Evaluation evaluation{.max_variable = size_.variables};
    std::int64_t clause_count = 0;
    std::optional<int> next_query;
    if (dialect == Dialect::Incremental) next_query = variable_map_.queries.first;
    while (find_next_word()) {
        const bool is_query = dialect == Dialect::Incremental && lines_.consume_word("a");
        const bool is_soft = dialect == Dialect::Weighted && !lines_.consume_word("h");
        const std::int64_t weight = is_soft ? lines_.read_int64() : 0;
        bool is_any_true = false;
        bool are_all_true = true;
        bool are_all_false = true;
        const bool is_terminated = read_literals([&](Lit lit) {
            evaluation.max_variable = std::max<std::int64_t>(evaluation.max_variable, lit.get_variable());
            const bool is_true = model != nullptr && model->holds(lit);
            is_any_true = is_any_true || is_true;
            are_all_true = are_all_true && is_true;
            are_all_false = are_all_false && is_soft && model != nullptr && model->holds(~lit);
        });
        if (!is_terminated) break;
        if (is_query) {
            if (!next_query) lines_.fail("the formula has more queries than its 'c queries' line says");
            if (are_all_true && !evaluation.first_satisfied_query)
                evaluation.first_satisfied_query = next_query;
            next_query = variable_map_.queries.get_next(*next_query);
            continue;
        }
        if (model != nullptr && !is_soft && !is_any_true)
            lines_.fail("the model is for another formula: it does not satisfy this clause");
        if (are_all_false) evaluation.falsified_weight += weight;
        ++clause_count;
    }
    // Users who add clauses need not update a count that is only in a comment.
    if (dialect == Dialect::Cnf ? clause_count != size_.clauses : clause_count < size_.clauses) {
        lines_.fail(std::format("the formula has {} clauses, but its '{}' line says {}", clause_count,
                                get_size_line_name(dialect), size_.clauses));
    }
    if (next_query)
        lines_.fail(std::format("the formula is truncated: it has no query for horizon {}", *next_query));
    return evaluation;
}

void DimacsReader::check_variable_count(const Model& model, std::int64_t variable_count) const {
    if (model.get_max_variable() <= variable_count) return;
    lines_.fail(std::format("the model is for another formula: it sets variable {}, and this one has {}",
                            model.get_max_variable(), variable_count));
}

int DimacsReader::check_model(const Model& model, std::optional<std::int64_t> optimum) {
    if (variable_map_.dialect == Dialect::Cnf) check_variable_count(model, size_.variables);
    const Evaluation evaluation = read_body(&model);
    check_variable_count(model, evaluation.max_variable);
    if (optimum && *optimum != evaluation.falsified_weight) {
        lines_.fail(
            std::format("the answer's optimum is {}, but its model falsifies soft clauses of weight {}",
                        *optimum, evaluation.falsified_weight));
    }
    if (variable_map_.dialect != Dialect::Incremental) return variable_map_.horizon;
    if (!evaluation.first_satisfied_query)
        lines_.fail("the model satisfies no query: the solver must assume the literals of an 'a' line");
    return *evaluation.first_satisfied_query;
}

void DimacsReader::check_complete() {
    if (variable_map_.dialect != Dialect::Cnf) read_body(nullptr);
}

}  // namespace plansat
