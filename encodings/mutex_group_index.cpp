#include "encodings/mutex_group_index.hpp"

#include "task/indexes.hpp"

namespace plansat {

MutexGroupIndex::MutexGroupIndex(const Task& task, bool has_mutex_group_clauses) : task_(task) {
    const JaggedArray<GroupId, FactId> no_groups;
    groups_by_fact_ =
        index_groups_by_member(has_mutex_group_clauses ? task.mutex_groups : no_groups, task.facts.size());
}

FactId MutexGroupIndex::find_added_fact(OpId op, GroupId group) const {
    for (const Literal effect : task_.effects[op]) {
        if (effect.is_positive() && std::ranges::binary_search(groups_by_fact_[effect.get_fact()], group))
            return effect.get_fact();
    }
    return {};
}

bool MutexGroupIndex::is_implied_delete(OpId op, Literal effect) const {
    return !effect.is_positive() &&
           std::ranges::any_of(groups_by_fact_[effect.get_fact()],
                               [&](GroupId group) { return find_added_fact(op, group).is_valid(); });
}

FactId MutexGroupIndex::find_replacement(OpId op, Literal literal) const {
    const std::span<const GroupId> groups = groups_by_fact_[literal.get_fact()];
    if (groups.empty()) return {};
    return find_added_fact(
        op, std::ranges::max(groups, {}, [&](GroupId group) { return task_.mutex_groups[group].size(); }));
}

}  // namespace plansat
