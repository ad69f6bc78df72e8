// Inverse indexes of a task's relations.
#pragma once

#include "task/task.hpp"

namespace plansat {

JaggedArray<FactId, AxiomId> index_axioms_by_head(const Task& task);

/// For each of `count` ids, the groups that contain it.
template <class I>
JaggedArray<I, GroupId> index_groups_by_member(const JaggedArray<GroupId, I>& groups, std::size_t count) {
    return JaggedArray<I, GroupId>::group_by(count, [&](const auto& emit) {
        for (const GroupId group : groups.get_ids()) {
            for (const I member : groups[group]) emit(member, group);
        }
    });
}

}  // namespace plansat
