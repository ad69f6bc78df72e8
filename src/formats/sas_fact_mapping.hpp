#pragma once

#include <deque>
#include <optional>

#include "formats/sas_file.hpp"
#include "util/hash.hpp"

namespace plansat::sas {

/// Adds to a task the facts and mutex groups that represent a file's variables. A variable whose two values
/// are an atom and its negation maps to one fact, and so does a derived variable. Any other variable has a
/// fact for each value, except for a `<none of those>` that occurs in no condition.
class FactMapping {
public:
    FactMapping(const File& file, Task& task);

    /// A value that occurs in a condition always has a literal.
    std::optional<Literal> get_literal(ValueId value) const { return literals_[value]; }
    bool is_binary(VarId variable) const { return is_binary_[variable]; }
    /// Whether a mutex group proves that no atom of `variable` holds when `condition` does.
    bool excludes_all_atoms(std::span<const ValueId> condition, VarId variable) const;
    /// The values of `variable` that are not atoms.
    std::span<const ValueId> get_non_atoms(VarId variable) const { return non_atoms_[variable]; }

    /// Splits `text` at whitespace, and decodes `\xHH` escapes.
    NameId add_name(std::string_view text);
    FactId add_fact(std::string_view name, FactKind kind) { return task_.facts.add({add_name(name), kind}); }

private:
    void add_variable(const Variable& variable, const Flags<ValueId>& is_required);
    void add_groups();

    const File& file_;
    Task& task_;
    std::shared_ptr<Names> names_ = std::make_shared<Names>();
    HashMap<std::string_view, WordId, std::hash<std::string_view>> words_;
    std::deque<std::string> word_storage_;
    IdVector<ValueId, std::optional<Literal>> literals_;
    Flags<VarId> is_binary_;
    Flags<ValueId> is_atom_;
    JaggedArray<VarId, ValueId> non_atoms_;
    IdVector<ValueId, std::vector<GroupId>> groups_by_value_;
    HashSet<std::pair<GroupId, VarId>> covers_;  ///< the group contains all atoms of the variable
};

}  // namespace plansat::sas
