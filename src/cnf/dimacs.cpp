#include "cnf/dimacs.hpp"

#include <cassert>
#include <charconv>
#include <format>

#include "util/context.hpp"
#include "util/cost.hpp"

namespace plansat {
namespace {

/// Large enough to make system calls rare, small enough to stay in the cache.
constexpr std::size_t chunk_size = std::size_t{1} << 18U;
constexpr std::size_t max_literal_length = sizeof("-2147483647 ");

/// Appends one comment for each entry to `text`, and passes each full chunk to `write`.
void write_entries(std::string_view kind, const std::vector<VariableMap::Entry>& entries, std::string& text,
                   const ChunkWriter& write) {
    for (const VariableMap::Entry& entry : entries) {
        check_limits(200 + 5 * std::ssize(entry.name));
        std::format_to(std::back_inserter(text), "c {} {} {}\n", kind, entry.variable,
                       escape_name(entry.name));
        if (text.size() < chunk_size) continue;
        write(text);
        text.clear();
    }
}

/// The last lines of the header. A dialect without counts in a `p` line has them in a comment.
std::string format_dialect_header(const VariableMap& variable_map, FormulaSize size) {
    switch (variable_map.dialect) {
        case Dialect::Incremental:
            return std::format("c queries {} {}\nc inccnf {} {}\np inccnf\n", variable_map.queries.first,
                               variable_map.queries.stride, size.variables, size.clauses);
        case Dialect::Weighted:
            return std::format("c scale {}\nc wcnf {} {}\n", get_unit_cost(variable_map.weight_decimals),
                               size.variables, size.clauses);
        case Dialect::Cnf: break;
    }
    return std::format("p cnf {} {}\n", size.variables, size.clauses);
}

}  // namespace

std::int64_t count_horizons(const HorizonRange& range) {
    assert(range.first <= range.last && range.stride >= 1);
    return (std::int64_t{range.last.value()} - range.first + range.stride - 1) / range.stride + 1;
}

DimacsWriter::DimacsWriter(const VariableMap& variable_map, FormulaSize size, ChunkWriter write)
    : clause_prefix_(variable_map.dialect == Dialect::Weighted ? "h " : ""),
      write_(std::move(write)),
      buffer_(chunk_size + 2 * max_literal_length) {
    std::string text = std::format(
        "c plansat {}\nc format 1\nc options {}\nc input {}\nc horizon {}\nc period {}\n"
        "c note variable V + T * period is V at time T; a step runs its operators in the order below\n",
        variable_map.version, variable_map.options, variable_map.input_hash, variable_map.horizon,
        variable_map.period);
    write_entries("fact", variable_map.facts, text, write_);
    write_entries("operator", variable_map.operators, text, write_);
    write_entries("helper", variable_map.auxiliaries, text, write_);
    write_(text + format_dialect_header(variable_map, size));
}

void DimacsWriter::receive_clause(Family /*family*/, Clause clause) { write_line(clause_prefix_, clause); }

void DimacsWriter::add_soft_clause(std::int64_t weight, Lit lit) {
    assert(weight > 0);
    write_line(std::to_string(weight) + ' ', {&lit, 1});
}

void DimacsWriter::add_query(Lit assumption) { write_line("a ", {&assumption, 1}); }

void DimacsWriter::write_line(std::string_view prefix, Clause clause) {
    if (!prefix.empty()) {
        assert(used_ + prefix.size() <= buffer_.size());
        used_ += prefix.copy(buffer_.data() + used_, prefix.size());
        if (used_ >= chunk_size) finish();
    }
    for (const Lit lit : clause) {
        assert(lit.is_valid() && used_ < chunk_size);
        char* const start = buffer_.data() + used_;
        char* const end = std::to_chars(start, start + max_literal_length, lit.to_dimacs()).ptr;
        *end = ' ';
        used_ += static_cast<std::size_t>(end - start) + 1;
        if (used_ >= chunk_size) finish();
    }
    buffer_[used_++] = '0';
    buffer_[used_++] = '\n';
    if (used_ >= chunk_size) finish();
}

void DimacsWriter::finish() {
    check_limits(5 * static_cast<Work>(used_));
    write_({buffer_.data(), used_});
    used_ = 0;
}

std::string escape_name(std::string_view name) {
    std::string text;
    for (std::size_t i = 0; i < name.size(); ++i) {
        const char c = name[i];
        // Readers trim the spaces at both ends of a comment's value.
        const bool is_outer_space = c == ' ' && (i == 0 || i + 1 == name.size());
        if (static_cast<unsigned char>(c) < ' ' || c == '\\' || is_outer_space) {
            text += escape_bytes({&c, 1});
        } else {
            text += c;
        }
    }
    return text;
}

}  // namespace plansat
