#include "formats/sas_fact_mapping.hpp"

#include <algorithm>
#include <format>

#include "util/context.hpp"
#include "util/escapes.hpp"
#include "util/text.hpp"

namespace plansat::sas {
namespace {

constexpr std::string_view atom_prefix = "Atom ";
constexpr std::string_view negated_prefix = "NegatedAtom ";
constexpr std::string_view none_of_those = "<none of those>";

bool is_negative_value(std::string_view value) {
    return value == none_of_those || value.starts_with(negated_prefix);
}

/// `Atom on(a, b)` gives `on a b`, which prints as in PDDL. Other values are named with their variable.
std::string make_fact_name(const Variable& variable, std::string_view value) {
    const bool negated = value.starts_with(negated_prefix);
    if (!negated && !value.starts_with(atom_prefix)) return std::format("= {} {}", variable.name, value);
    std::string atom(value.substr(value.find(' ') + 1));
    if (atom.ends_with(')') && atom.contains('(')) {
        atom.pop_back();
        atom[atom.find('(')] = ' ';
        std::ranges::replace(atom, ',', ' ');
        atom.erase(atom.find_last_not_of(' ') + 1);
    }
    return negated ? std::format("not ({})", atom) : atom;
}

/// Returns `word` unchanged if decoding would yield a control character or invalid UTF-8, which `write_sas`
/// never escapes.
std::string decode_word(std::string_view word) {
    std::string decoded = unescape_name(word);
    return make_printable(decoded) == decoded ? std::move(decoded) : std::string(word);
}

}  // namespace

FactMapping::FactMapping(const File& file, Task& task)
    : file_(file),
      task_(task),
      literals_(file.values.size()),
      is_atom_(file.values.size()),
      groups_by_value_(file.values.size()) {
    task.names = names_;
    // Rehashing cannot be interrupted. Few files have more than one distinct word for each name.
    const std::size_t name_count = file.values.size() + file.operator_names.size();
    check_allocation(name_count * sizeof(std::string_view));
    words_.reserve(name_count);
    names_->words.reserve(name_count);
    Flags<ValueId> is_required(file.values.size());
    for (const ValueId value : file.conditions.get_values()) is_required[value] = true;
    for (const ValueId value : file.goal) is_required[value] = true;
    for (const Variable& variable : file.variables) add_variable(variable, is_required);
    add_groups();
}

void FactMapping::add_variable(const Variable& variable, const Flags<ValueId>& is_required) {
    const auto get_name = [&](ValueId value) { return file_.values[value].name; };
    ValueId true_value = *variable.values.begin();
    ValueId false_value(true_value.index() + std::size_t{1});
    const bool is_binary = variable.is_derived() ||
                           (variable.values.size() == 2 && is_negative_value(get_name(true_value)) !=
                                                               is_negative_value(get_name(false_value)));
    is_binary_.add(is_binary);
    if (is_binary) {
        if (variable.is_derived() ? true_value == variable.initial : is_negative_value(get_name(true_value)))
            std::swap(true_value, false_value);
        const FactKind kind = variable.is_derived() ? FactKind::Derived : FactKind::Basic;
        const FactId fact = add_fact(make_fact_name(variable, get_name(true_value)), kind);
        literals_[true_value] = make_positive(fact);
        literals_[false_value] = make_negative(fact);
        is_atom_[true_value] = !variable.is_derived();
    } else {
        for (const ValueId value : variable.values) {
            is_atom_[value] = get_name(value) != none_of_those;
            if (!is_atom_[value]) non_atoms_.push(value);
            if (!is_atom_[value] && !is_required[value]) continue;
            literals_[value] =
                make_positive(add_fact(make_fact_name(variable, get_name(value)), FactKind::Basic));
        }
    }
    non_atoms_.finish_row();
}

void FactMapping::add_groups() {
    const JaggedArray<GroupId, ValueId> groups = verify_mutex_groups(file_, is_atom_);
    IdVector<VarId, std::size_t> members(file_.variables.size());
    Flags<VarId> covered(file_.variables.size());
    for (const GroupId group : groups.get_ids()) {
        for (const ValueId value : groups[group]) {
            groups_by_value_[value].push_back(group);
            task_.mutex_groups.push(literals_[value].value_or(Literal()).get_fact());
            const VarId variable = file_.get_variable(value);
            if (++members[variable] + non_atoms_[variable].size() < file_.variables[variable].values.size())
                continue;
            covers_.emplace(group, variable);
            covered[variable] = true;
        }
        for (const ValueId value : groups[group]) members[file_.get_variable(value)] = 0;
        task_.mutex_groups.finish_row();
    }
    for (const VarId variable : file_.variables.get_ids()) {
        check_limits();
        std::vector<FactId> facts;
        for (const ValueId value : file_.variables[variable].values) {
            if (const std::optional<Literal> literal = literals_[value]; literal && literal->is_positive())
                facts.push_back(literal->get_fact());
        }
        const std::size_t atoms = file_.variables[variable].values.size() - non_atoms_[variable].size();
        if (facts.size() > 1 && (!covered[variable] || facts.size() != atoms)) task_.mutex_groups.add(facts);
    }
}

bool FactMapping::excludes_all_atoms(std::span<const ValueId> condition, VarId variable) const {
    return std::ranges::any_of(condition, [&](ValueId value) {
        return file_.get_variable(value) != variable &&
               std::ranges::any_of(groups_by_value_[value],
                                   [&](GroupId group) { return covers_.contains({group, variable}); });
    });
}

NameId FactMapping::add_name(std::string_view text) {
    check_limits(100 + 10 * std::ssize(text));
    while (!text.empty()) {
        std::size_t length = 0;
        while (length < text.size() && get_whitespace_length(text.substr(length)) == 0) ++length;
        const std::string_view word = text.substr(0, length);
        text.remove_prefix(length + get_whitespace_length(text.substr(length)));
        if (word.empty()) continue;
        auto found = words_.find(word);
        if (found == words_.end())
            found =
                words_.emplace(word_storage_.emplace_back(word), names_->words.add(decode_word(word))).first;
        names_->lists.push(found->second);
    }
    return names_->lists.finish_row();
}

}  // namespace plansat::sas
