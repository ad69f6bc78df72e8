// Tuples of objects in flat arrays: the storage of relations.
#pragma once

#include <cassert>
#include <cstdint>
#include <span>
#include <vector>

#include "pddl/tuple.hpp"
#include "util/checked_growth.hpp"
#include "util/hash.hpp"

namespace plansat::datalog {

using pddl::ObjectId;
using pddl::Term;
using pddl::Tuple;
using pddl::TupleId;
using pddl::VariableId;

using Binding = IdVector<VariableId, ObjectId>;
using Columns = std::vector<std::uint32_t>;

inline ObjectId resolve_term(Term term, const Binding& binding) {
    return term.variable.is_valid() ? binding[term.variable] : term.object;
}

// A `Row` is any type whose `operator[]` returns the object of a column. These two views avoid a copy into a
// tuple.

struct BoundTerms {
    std::span<const Term> terms;
    const Binding& binding;
    ObjectId operator[](std::size_t column) const { return resolve_term(terms[column], binding); }
};

struct Projection {
    Tuple tuple;
    const Columns& columns;
    ObjectId operator[](std::size_t column) const { return tuple[columns[column]]; }
};

/// A list of tuples of equal arity.
class TupleList {
public:
    explicit TupleList(std::size_t arity) : arity_(arity) {}

    template <class Row>
    TupleId add(const Row& row) {
        reserve_extra(values_, arity_);
        for (std::size_t column = 0; column < arity_; ++column) values_.push_back(row[column]);
        return TupleId(size_++);
    }

    /// Valid until the next `add`.
    Tuple operator[](TupleId id) const {
        assert(id.index() < size_);
        return {values_.data() + id.index() * arity_, arity_};
    }
    std::size_t get_arity() const { return arity_; }
    std::size_t size() const { return size_; }
    IdRange<TupleId> get_ids() const { return IdRange<TupleId>(size_); }
    /// The ids in lexicographic order of their tuples.
    std::vector<TupleId> get_sorted_ids(std::size_t object_count) const;

private:
    std::size_t arity_;
    std::size_t size_ = 0;
    std::vector<ObjectId> values_;
};

/// Assigns ids to distinct tuples. A tuple's key is its value as a number in base `object_count`. The key
/// indexes an array if the key space is dense enough, and a hash map otherwise.
class TupleSet {
public:
    TupleSet(std::size_t arity, std::size_t object_count);

    /// Returns an invalid id if `row` is not in the set.
    template <class Row>
    TupleId find(const Row& row) const {
        const std::uint64_t key = compute_key(row);
        return direct_.empty() ? find_hashed(key, row) : direct_[key];
    }

    /// The row's id, and whether it is new.
    template <class Row>
    std::pair<TupleId, bool> insert(const Row& row) {
        if (const TupleId known = find(row); known.is_valid()) return {known, false};
        const TupleId id = tuples_.add(row);
        insert_key(compute_key(row), id);
        return {id, true};
    }

    const TupleList& get_tuples() const { return tuples_; }
    std::size_t size() const { return tuples_.size(); }

private:
    template <class Row>
    std::uint64_t compute_key(const Row& row) const {
        std::uint64_t key = 0;
        for (std::size_t column = 0; column < tuples_.get_arity(); ++column) {
            key = key * base_ + row[column].index();
        }
        return key;
    }

    template <class Row>
    bool matches_row(TupleId id, const Row& row) const {
        for (std::size_t column = 0; column < tuples_.get_arity(); ++column) {
            if (tuples_[id][column] != row[column]) return false;
        }
        return true;
    }

    /// Out of line, so that `find` is small enough to be inlined.
    template <class Row>
    [[gnu::noinline]] TupleId find_hashed(std::uint64_t key, const Row& row) const {
        for (;; ++key) {
            const auto entry = hashed_.find(key);
            if (entry == hashed_.end()) return {};
            if (keys_are_unique_ || matches_row(entry->second, row)) return entry->second;
        }
    }

    void insert_key(std::uint64_t key, TupleId id);

    TupleList tuples_;
    std::uint64_t base_;
    std::uint64_t key_count_ = 1;
    bool keys_are_unique_ = true;  ///< false if keys overflow 64 bits
    std::vector<TupleId> direct_;
    HashMap<std::uint64_t, TupleId> hashed_;
};

}  // namespace plansat::datalog
