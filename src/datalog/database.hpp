// The atoms that are known to be reachable, as indexed relations.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "datalog/tuples.hpp"

namespace plansat::datalog {

using RelationId = Id<struct RelationTag>;

/// Links the tuples that agree in `columns`, in insertion order. Tuples may be added during a traversal.
class Index {
public:
    Index(Columns columns, std::size_t object_count)
        : columns_(std::move(columns)), keys_(columns_.size(), object_count) {}

    void add(TupleId id, Tuple tuple);
    template <class Row>
    TupleId find_first(const Row& key) const {
        const TupleId chain = keys_.find(key);
        return chain.is_valid() ? chains_[chain].first : TupleId();
    }
    TupleId get_next(TupleId id) const { return next_[id]; }
    const Columns& get_columns() const { return columns_; }

private:
    struct Chain {
        TupleId first;
        TupleId last;
    };

    Columns columns_;
    TupleSet keys_;
    IdVector<TupleId, Chain> chains_;
    IdVector<TupleId, TupleId> next_;
};

class Relation {
public:
    Relation(std::size_t arity, std::size_t object_count)
        : set_(arity, object_count), object_count_(object_count) {}

    /// Returns whether `row` is new.
    template <class Row>
    bool insert(const Row& row) {
        const auto [id, is_new] = set_.insert(row);
        if (!is_new) return false;
        for (const auto& index : indexes_) index->add(id, get_tuples()[id]);
        return true;
    }
    template <class Row>
    TupleId find(const Row& row) const {
        return set_.find(row);
    }
    const TupleList& get_tuples() const { return set_.get_tuples(); }
    std::size_t size() const { return set_.size(); }

    /// Built on first use, and kept up to date from then on.
    const Index& get_index(const Columns& columns);
    /// The number of distinct objects in `column`, at least 1. It is recounted whenever the relation has
    /// doubled.
    std::size_t estimate_distinct_count(std::size_t column);

    /// Joins see only the first `visible_count` tuples. The others are pending in the fixed point's queue.
    std::uint32_t visible_count = 0;
    bool is_static = true;

private:
    TupleSet set_;
    std::size_t object_count_;
    std::vector<std::unique_ptr<Index>> indexes_;
    std::vector<std::size_t> distinct_counts_;
    std::size_t size_when_counted_ = 0;
};

/// Tests whether an object has a type, in memory that is linear in the size of the type.
class TypeMembers {
public:
    TypeMembers(Tuple sorted_objects, std::size_t object_count);

    bool contains(ObjectId object) const {
        return flags_.empty() ? std::ranges::binary_search(sorted_objects_, object) : flags_[object] != 0;
    }

private:
    Tuple sorted_objects_;
    IdVector<ObjectId, std::uint8_t> flags_;  ///< empty for a sparse type
};

/// One relation for each predicate, for each function (where it has a value) and for each action. It starts
/// with the initial state, whose tuples keep their ids.
class Database {
public:
    explicit Database(const pddl::LiftedTask& lifted);

    static RelationId get_relation_id(pddl::PredicateId predicate) { return RelationId(predicate.index()); }
    RelationId get_relation_id(pddl::FunctionId function) const {
        return RelationId(lifted_.predicates.size() + function.index());
    }
    RelationId get_relation_id(pddl::ActionId action) const {
        return RelationId(lifted_.predicates.size() + lifted_.functions.size() + action.index());
    }

    Relation& operator[](RelationId id) { return relations_[id]; }
    const Relation& operator[](pddl::PredicateId predicate) const {
        return relations_[get_relation_id(predicate)];
    }
    IdRange<RelationId> get_ids() const { return relations_.get_ids(); }

    const pddl::LiftedTask& get_lifted_task() const { return lifted_; }
    std::size_t get_object_count() const { return lifted_.objects.size(); }
    const TypeMembers& get_type_members(pddl::TypeId type);

private:
    void add_relation(std::size_t arity, const JaggedArray<TupleId, ObjectId>& initial);

    const pddl::LiftedTask& lifted_;
    IdVector<RelationId, Relation> relations_;
    IdVector<pddl::TypeId, std::optional<TypeMembers>> members_;
};

}  // namespace plansat::datalog
