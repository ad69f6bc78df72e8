#pragma once

#include <optional>
#include <span>
#include <utility>

#include "task/task.hpp"

namespace plansat {

/// Removes each mutex group that is a subset of another.
void remove_subsumed_mutex_groups(Task& task);

/// Finds pairs of facts that share a mutex group. Facts added to the task after construction belong to no
/// group.
class MutexLookup {
public:
    explicit MutexLookup(const Task& task);

    /// The facts of two positive `literals` that are mutually exclusive, if there are any.
    std::optional<std::pair<FactId, FactId>> find_mutex_pair(std::span<const Literal> literals);
    /// Whether a positive literal of `literals` is mutex with one of those last passed to `find_mutex_pair`.
    bool excludes(std::span<const Literal> literals) const;

private:
    struct GroupMember {
        std::uint64_t generation = 0;
        FactId fact;
    };

    std::span<const GroupId> get_groups(Literal literal) const {
        const bool is_known = literal.is_positive() && literal.get_fact().index() < groups_.size();
        return is_known ? groups_[literal.get_fact()] : std::span<const GroupId>();
    }

    JaggedArray<FactId, GroupId> groups_;
    IdVector<GroupId, GroupMember> members_;
    std::uint64_t generation_ = 1;
};

}  // namespace plansat
