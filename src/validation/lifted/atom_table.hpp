#pragma once

#include <deque>

#include "pddl/tuple.hpp"
#include "util/bitset.hpp"
#include "util/hash.hpp"

namespace plansat::lifted {

using pddl::ObjectId;
using pddl::PredicateId;
using pddl::Tuple;
using pddl::TupleId;

/// The current state of a lifted task. An atom gets a row when it first holds, and keeps it. Static
/// predicates need no bits, and their tables are built only if something reads them.
class AtomTable {
public:
    explicit AtomTable(const pddl::LiftedTask& task);

    bool holds(PredicateId predicate, Tuple tuple);
    bool holds(PredicateId predicate, TupleId row) const;
    /// Returns the atom's row if its value changed, and otherwise an invalid id.
    TupleId set(PredicateId predicate, Tuple tuple, bool value);
    void clear(PredicateId predicate);

    /// The rows of true and false atoms. The results of both functions grow as atoms are added.
    const IdVector<TupleId, Tuple>& get_rows(PredicateId predicate) {
        return load_relation(predicate).tuples;
    }
    const std::vector<TupleId>& get_rows_with(PredicateId predicate, std::size_t argument, ObjectId object);

    bool is_fluent(PredicateId predicate) const { return relations_[predicate].is_fluent; }
    /// The bit of a fluent atom. An atom without a row gets one, and stays false.
    std::size_t intern_atom(PredicateId predicate, Tuple tuple);
    bool get_bit(std::size_t bit) const { return ConstBitSpan(words_).test(bit); }
    void set_bit(std::size_t bit, bool value) { BitSpan(words_).set(bit, value); }

    std::vector<BitWord> save() const;
    void restore(const std::vector<BitWord>& words);
    std::pair<PredicateId, Tuple> get_atom(std::size_t bit) const;

private:
    struct Relation {
        bool is_fluent = false;
        bool loaded = false;
        HashMap<Tuple, TupleId, pddl::TupleHash, pddl::TupleEqual> row_ids;
        IdVector<TupleId, Tuple> tuples;
        IdVector<TupleId, std::uint32_t> bits;
        /// An index for each argument, built on first use.
        std::vector<IdVector<ObjectId, std::vector<TupleId>>> by_argument;
    };

    Relation& load_relation(PredicateId predicate);
    TupleId add_row(PredicateId predicate, Tuple stored_tuple);

    const pddl::LiftedTask& task_;
    IdVector<PredicateId, Relation> relations_;
    std::deque<std::vector<ObjectId>> new_tuples_;
    std::vector<std::pair<PredicateId, TupleId>> atoms_by_bit_;
    std::vector<BitWord> words_;
};

}  // namespace plansat::lifted
