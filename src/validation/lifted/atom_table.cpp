#include "validation/lifted/atom_table.hpp"

#include <cassert>

#include "util/context.hpp"

namespace plansat::lifted {

AtomTable::AtomTable(const pddl::LiftedTask& task) : task_(task), relations_(task.predicates.size()) {
    for (const pddl::Action& action : task.actions) {
        for (const pddl::Effect& effect : action.effects) relations_[effect.atom.predicate].is_fluent = true;
    }
    for (const pddl::Axiom& axiom : task.axioms) relations_[axiom.head].is_fluent = true;
    for (const PredicateId predicate : relations_.get_ids()) {
        if (!relations_[predicate].is_fluent) continue;
        for (const std::uint32_t bit : load_relation(predicate).bits) set_bit(bit, true);
    }
}

AtomTable::Relation& AtomTable::load_relation(PredicateId predicate) {
    Relation& table = relations_[predicate];
    if (table.loaded) return table;
    const pddl::Predicate& declared = task_.predicates[predicate];
    table.loaded = true;
    table.by_argument.resize(declared.parameters.size());
    check_allocation(declared.initial.size() * 2 * sizeof(Tuple));
    table.row_ids.reserve(declared.initial.size());
    for (const TupleId row : declared.initial.get_ids()) add_row(predicate, declared.initial[row]);
    return table;
}

TupleId AtomTable::add_row(PredicateId predicate, Tuple stored_tuple) {
    check_limits(100);
    Relation& table = relations_[predicate];
    const TupleId row = table.tuples.add(stored_tuple);
    table.row_ids.emplace(stored_tuple, row);
    for (std::size_t i = 0; i < stored_tuple.size(); ++i) {
        if (!table.by_argument[i].empty()) table.by_argument[i][stored_tuple[i]].push_back(row);
    }
    if (table.is_fluent) {
        table.bits.add(static_cast<std::uint32_t>(atoms_by_bit_.size()));
        if (atoms_by_bit_.size() % bits_per_word == 0) words_.push_back(0);
        atoms_by_bit_.emplace_back(predicate, row);
    }
    return row;
}

std::size_t AtomTable::intern_atom(PredicateId predicate, Tuple tuple) {
    assert(is_fluent(predicate));
    const Relation& table = relations_[predicate];
    const auto found = table.row_ids.find(tuple);
    if (found != table.row_ids.end()) return table.bits[found->second];
    const TupleId row = add_row(predicate, new_tuples_.emplace_back(std::from_range, tuple));
    return table.bits[row];
}

bool AtomTable::holds(PredicateId predicate, Tuple tuple) {
    const Relation& table = load_relation(predicate);
    const auto found = table.row_ids.find(tuple);
    return found != table.row_ids.end() && holds(predicate, found->second);
}

bool AtomTable::holds(PredicateId predicate, TupleId row) const {
    const Relation& table = relations_[predicate];
    return !table.is_fluent || get_bit(table.bits[row]);
}

TupleId AtomTable::set(PredicateId predicate, Tuple tuple, bool value) {
    Relation& table = relations_[predicate];
    const auto found = table.row_ids.find(tuple);
    const bool has_row = found != table.row_ids.end();
    if (value == (has_row && holds(predicate, found->second))) return {};
    const TupleId row =
        has_row ? found->second : add_row(predicate, new_tuples_.emplace_back(std::from_range, tuple));
    set_bit(table.bits[row], value);
    return row;
}

void AtomTable::clear(PredicateId predicate) {
    check_limits(2 * std::ssize(relations_[predicate].bits));
    for (const std::uint32_t bit : relations_[predicate].bits) set_bit(bit, false);
}

const std::vector<TupleId>& AtomTable::get_rows_with(PredicateId predicate, std::size_t argument,
                                                     ObjectId object) {
    Relation& table = load_relation(predicate);
    IdVector<ObjectId, std::vector<TupleId>>& index = table.by_argument[argument];
    if (index.empty()) {
        index.resize(task_.objects.size());
        for (const TupleId row : table.tuples.get_ids()) {
            check_limits();
            index[table.tuples[row][argument]].push_back(row);
        }
    }
    return index[object];
}

std::vector<BitWord> AtomTable::save() const {
    std::vector<BitWord> words = words_;
    while (!words.empty() && words.back() == 0) words.pop_back();
    return words;
}

void AtomTable::restore(const std::vector<BitWord>& words) {
    assert(words.size() <= words_.size());
    check_limits(20 + std::ssize(words_));
    std::fill(std::ranges::copy(words, words_.begin()).out, words_.end(), 0);
}

std::pair<PredicateId, Tuple> AtomTable::get_atom(std::size_t bit) const {
    const auto [predicate, row] = atoms_by_bit_[bit];
    return {predicate, relations_[predicate].tuples[row]};
}

}  // namespace plansat::lifted
