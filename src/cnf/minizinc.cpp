#include "cnf/minizinc.hpp"

#include <cassert>
#include <cctype>
#include <format>
#include <utility>

#include "cnf/implication.hpp"
#include "util/bitset.hpp"
#include "util/context.hpp"
#include "util/hash.hpp"
#include "util/text.hpp"

namespace plansat {
namespace {

/// The letters and digits of `name`, with one `_` for each run of other characters. `prefix` avoids
/// collisions with MiniZinc's keywords.
std::string make_identifier(std::string_view prefix, std::string_view name) {
    std::string identifier = std::format("{}_", prefix);
    for (const char c : name) {
        if (std::isalnum(static_cast<unsigned char>(c)) != 0) {
            identifier += c;
        } else if (identifier.back() != '_') {
            identifier += '_';
        }
    }
    if (identifier.back() == '_') identifier.pop_back();
    return identifier;
}

/// Escapes `name` for a string literal. Backslashes are doubled, so `name` cannot start an interpolation.
std::string escape_string_literal(std::string_view name) {
    std::string text;
    for (const char c : make_printable(name)) {
        if (c == '\\' || c == '"' || c == '\t') text += '\\';
        text += c == '\t' ? 't' : c;
    }
    return text;
}

class MiniZincWriter final : public ClauseSink {
public:
    MiniZincWriter(const VariableMap& variable_map, FormulaSize size, const ChunkWriter& write)
        : variable_map_(variable_map),
          size_(size),
          write_(write),
          identifiers_(static_cast<std::size_t>(variable_map.period)) {
        used_identifiers_.reserve(identifiers_.size());
    }

    void write_declarations() {
        write_(std::format(
            "% plansat {} {}\n% {} variables, {} constraints\n\n"
            "int: horizon = {};\nset of int: STATE = 0..horizon;\nset of int: STEP = 0..horizon - 1;\n",
            variable_map_.version, variable_map_.options, size_.variables, size_.clauses,
            variable_map_.horizon));
        declare_arrays("Propositions", "p", variable_map_.facts);
        declare_arrays("Operators", "op", variable_map_.operators);
        declare_arrays("Helpers", "h", variable_map_.auxiliaries);
    }

    void write_constraints(const std::function<void(ClauseSink&)>& add_formula) {
        for (const Choice<Family>& family : family_choices) {
            // The first pass records which families occur.
            if (family.value != family_choices.front().value &&
                !seen_families_.test(get_family_index(family.value)))
                continue;
            current_family_ = family.value;
            heading_ = std::format("\n% {}\n", family.name);
            add_formula(*this);
        }
    }

    void write_output() const {
        write_("\nsolve satisfy;\n\noutput [\n  concat([\n    \"; step \\(t)\\n\",\n");
        for (const VariableMap::Entry& op : variable_map_.operators) {
            check_limits(500);
            write_(std::format("    if fix({}[t]) then \"{}\\n\" else \"\" endif,\n",
                               get_identifier(Lit(op.variable)), escape_string_literal(op.name)));
        }
        write_("  ])\n  | t in STEP\n];\n");
    }

    void receive_clause(Family family, Clause clause) override {
        check_limits(family == current_family_ ? 200 * std::ssize(clause) : 10);
        seen_families_.set(get_family_index(family));
        if (family != current_family_) return;
        std::string line = std::exchange(heading_, {}) + "constraint ";
        const auto append = [&](Lit lit) {
            std::format_to(std::back_inserter(line), "{}[{}]", get_identifier(lit),
                           (lit.get_variable() - 1) / variable_map_.period);
        };
        write_implication(to_implication(family, clause), {" /\\ ", " \\/ "}, append, line);
        write_(line += ";\n");
    }

private:
    static std::size_t get_family_index(Family family) { return std::to_underlying(family); }

    const std::string& get_identifier(Lit lit) const {
        return identifiers_[static_cast<std::size_t>((lit.get_variable() - 1) % variable_map_.period)];
    }

    void declare_arrays(std::string_view title, std::string_view prefix,
                        const std::vector<VariableMap::Entry>& entries) {
        if (!entries.empty()) write_(std::format("\n% {}\n", title));
        for (const VariableMap::Entry& entry : entries) {
            check_limits(1000);
            assert(entry.variable >= 1 && entry.variable <= variable_map_.period);
            std::string name = make_identifier(prefix, entry.name);
            // `make_identifier` never yields two consecutive underscores, so the suffixed name is unique.
            if (!used_identifiers_.insert(name).second) name += std::format("__{}", entry.variable);
            const bool in_last_state =
                entry.variable + std::int64_t{variable_map_.horizon} * variable_map_.period <=
                size_.variables;
            write_(std::format("array[{}] of var bool: {};  % {}\n", in_last_state ? "STATE" : "STEP", name,
                               make_printable(entry.name)));
            identifiers_[static_cast<std::size_t>(entry.variable - 1)] = std::move(name);
        }
    }

    const VariableMap& variable_map_;
    FormulaSize size_;
    const ChunkWriter& write_;
    std::vector<std::string> identifiers_;
    HashSet<std::string> used_identifiers_;
    Bitset seen_families_{family_choices.size()};
    Family current_family_ = Family::Initial;
    std::string heading_;  ///< of the current family, until its first constraint
};

}  // namespace

void write_minizinc(const VariableMap& variable_map, FormulaSize size,
                    const std::function<void(ClauseSink&)>& add_formula, const ChunkWriter& write) {
    MiniZincWriter writer(variable_map, size, write);
    writer.write_declarations();
    writer.write_constraints(add_formula);
    writer.write_output();
}

}  // namespace plansat
