#include "datalog/database.hpp"

#include <algorithm>
#include <cassert>

#include "util/bitset.hpp"
#include "util/checked_growth.hpp"

namespace plansat::datalog {
namespace {

/// An array over all objects is used for a set only if it has at most this many slots for each element.
constexpr std::size_t max_slots_per_element = 512;

std::size_t count_distinct_objects(const TupleList& tuples, std::size_t column, std::size_t object_count) {
    if (object_count > max_slots_per_element * tuples.size()) {
        HashSet<ObjectId> objects;
        for (const TupleId id : tuples.get_ids()) {
            check_limits(20);
            reserve_entry(objects);
            objects.insert(tuples[id][column]);
        }
        return objects.size();
    }
    Bitset seen(object_count);
    for (const TupleId id : tuples.get_ids()) {
        check_limits(2);
        seen.set(tuples[id][column].index());
    }
    return seen.count();
}

}  // namespace

TypeMembers::TypeMembers(Tuple sorted_objects, std::size_t object_count) : sorted_objects_(sorted_objects) {
    assert(std::ranges::is_sorted(sorted_objects));
    if (object_count > max_slots_per_element * sorted_objects.size()) return;
    extend_checked(flags_, object_count);
    for (const ObjectId object : sorted_objects) flags_[object] = 1;
}

void Index::add(TupleId id, Tuple tuple) {
    assert(id.index() == next_.size());
    check_limits(20);
    push_checked(next_, TupleId());
    const auto [chain, is_new] = keys_.insert(Projection{tuple, columns_});
    if (is_new) {
        push_checked(chains_, {id, id});
    } else {
        next_[std::exchange(chains_[chain].last, id)] = id;
    }
}

const Index& Relation::get_index(const Columns& columns) {
    for (const auto& index : indexes_) {
        if (index->get_columns() == columns) return *index;
    }
    Index& index = *indexes_.emplace_back(std::make_unique<Index>(columns, object_count_));
    for (const TupleId id : get_tuples().get_ids()) index.add(id, get_tuples()[id]);
    return index;
}

std::size_t Relation::estimate_distinct_count(std::size_t column) {
    if (distinct_counts_.empty() || size() > 2 * size_when_counted_) {
        size_when_counted_ = size();
        distinct_counts_.assign(get_tuples().get_arity(), 0);
        for (std::size_t index = 0; index < distinct_counts_.size(); ++index) {
            distinct_counts_[index] = count_distinct_objects(get_tuples(), index, object_count_);
        }
    }
    return std::max<std::size_t>(distinct_counts_[column], 1);
}

Database::Database(const pddl::LiftedTask& lifted) : lifted_(lifted), members_(lifted.types.size()) {
    relations_.reserve(lifted.predicates.size() + lifted.functions.size() + lifted.actions.size());
    for (const pddl::Predicate& predicate : lifted.predicates) {
        add_relation(predicate.parameters.size(), predicate.initial);
        relations_.back().is_static = !predicate.stratum;
    }
    for (const pddl::Function& function : lifted.functions) add_relation(function.arity, function.arguments);
    for (const pddl::Action& action : lifted.actions) {
        check_limits(100);
        relations_.emplace_back(action.parameter_count, get_object_count()).is_static = false;
        for (const pddl::Effect& effect : action.effects) {
            relations_[get_relation_id(effect.atom.predicate)].is_static = false;
        }
    }
}

void Database::add_relation(std::size_t arity, const JaggedArray<TupleId, ObjectId>& initial) {
    check_limits(100);
    Relation& relation = relations_.emplace_back(arity, get_object_count());
    for (const TupleId id : initial.get_ids()) relation.insert(initial[id]);
    relation.visible_count = static_cast<std::uint32_t>(relation.size());
}

const TypeMembers& Database::get_type_members(pddl::TypeId type) {
    std::optional<TypeMembers>& entry = members_[type];
    return entry ? *entry : entry.emplace(lifted_.types[type].objects, get_object_count());
}

}  // namespace plansat::datalog
