// In a formula with clauses for the mutex groups, adding a fact already falsifies the other facts of its
// groups and excludes the operators that add them. This index finds the clauses that are therefore redundant.
#pragma once

#include "task/task.hpp"

namespace plansat {

class MutexGroupIndex {
public:
    /// The index is empty unless `has_mutex_group_clauses`.
    MutexGroupIndex(const Task& task, bool has_mutex_group_clauses);

    std::span<const GroupId> get_groups(FactId fact) const { return groups_by_fact_[fact]; }
    /// Whether `effect` is a delete that follows from an add of `op`.
    bool is_implied_delete(OpId op, Literal effect) const;
    /// The fact that the operator always adds in the largest group of `literal`, if any. Operators that add
    /// different ones cannot share a step.
    FactId find_replacement(OpId op, Literal literal) const;

private:
    FactId find_added_fact(OpId op, GroupId group) const;

    const Task& task_;
    JaggedArray<FactId, GroupId> groups_by_fact_;
};

}  // namespace plansat
