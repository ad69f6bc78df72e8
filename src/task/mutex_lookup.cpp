#include "task/mutex_lookup.hpp"

#include <algorithm>
#include <cassert>

#include "task/indexes.hpp"
#include "util/context.hpp"

namespace plansat {

void remove_subsumed_mutex_groups(Task& task) {
    const JaggedArray<FactId, GroupId> groups_by_fact =
        index_groups_by_member(task.mutex_groups, task.facts.size());
    JaggedArray<GroupId, FactId> kept;
    for (const GroupId group : task.mutex_groups.get_ids()) {
        const std::span<const FactId> facts = task.mutex_groups[group];
        assert(!facts.empty());
        const auto is_superset = [&](GroupId other) {
            check_limits(10 * std::ssize(facts));
            const std::size_t size = task.mutex_groups[other].size();
            if (size < facts.size() || (size == facts.size() && other >= group)) return false;
            return std::ranges::all_of(
                facts, [&](FactId fact) { return std::ranges::binary_search(groups_by_fact[fact], other); });
        };
        const auto is_rarer = [&](FactId a, FactId b) {
            return groups_by_fact[a].size() < groups_by_fact[b].size();
        };
        const std::span<const GroupId> candidates =
            groups_by_fact[*std::ranges::min_element(facts, is_rarer)];
        if (std::ranges::none_of(candidates, is_superset)) kept.add(facts);
    }
    task.mutex_groups = std::move(kept);
}

MutexLookup::MutexLookup(const Task& task)
    : groups_(index_groups_by_member(task.mutex_groups, task.facts.size())),
      members_(task.mutex_groups.size()) {}

std::optional<std::pair<FactId, FactId>> MutexLookup::find_mutex_pair(std::span<const Literal> literals) {
    ++generation_;
    for (const Literal literal : literals) {
        for (const GroupId group : get_groups(literal)) {
            GroupMember& member = members_[group];
            if (member.generation == generation_ && member.fact != literal.get_fact())
                return {{member.fact, literal.get_fact()}};
            member = {generation_, literal.get_fact()};
        }
    }
    return std::nullopt;
}

bool MutexLookup::excludes(std::span<const Literal> literals) const {
    for (const Literal literal : literals) {
        for (const GroupId group : get_groups(literal)) {
            if (members_[group].generation == generation_ && members_[group].fact != literal.get_fact())
                return true;
        }
    }
    return false;
}

}  // namespace plansat
