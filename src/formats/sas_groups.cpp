// A proof of unsolvability may depend on a mutex group, so declared groups are verified by induction. A group
// is kept if at most one member holds initially, and every operator that sets a member deletes the one that
// held before.
#include <algorithm>

#include "formats/sas_file.hpp"
#include "util/context.hpp"

namespace plansat::sas {
namespace {

class GroupVerifier {
public:
    GroupVerifier(const File& file, const Flags<ValueId>& eligible)
        : file_(file),
          groups_by_value_(JaggedArray<ValueId, GroupId>::group_by(
              file.values.size(),
              [&](const auto& emit) {
                  for (const GroupId group : file.declared_groups.get_ids()) {
                      for (const ValueId value : file.declared_groups[group]) {
                          if (eligible[value]) emit(value, group);
                      }
                  }
              })),
          status_(file.declared_groups.size()) {}

    Flags<GroupId> run() {
        for (const Variable& variable : file_.variables) {
            for (const GroupId group : groups_by_value_[variable.initial]) {
                if (std::exchange(status_[group].holds_initially, true)) status_[group].refuted = true;
            }
        }
        for (const OpId op : file_.effects.get_ids()) {
            check_limits();
            for (const Assignment effect : file_.effects[op]) {
                for (const GroupId group : groups_by_value_[effect.value]) check_effect(group, op, effect);
            }
        }
        Flags<GroupId> proven;
        for (const Status& status : status_) proven.add(!status.refuted);
        return proven;
    }

private:
    struct Status {
        bool refuted = false;
        bool holds_initially = false;
        OpId last_setter;
        VarId last_variable;
    };

    void check_effect(GroupId group, OpId op, Assignment effect) {
        check_limits();
        Status& status = status_[group];
        if (status.refuted) return;
        const VarId variable = file_.get_variable(effect.value);
        const bool sets_two_members = status.last_setter == op && status.last_variable != variable;
        status.last_setter = op;
        status.last_variable = variable;
        const auto deletes_member = [&](ConditionId id) {
            const std::span<const ValueId> condition = file_.conditions[id];
            return std::ranges::any_of(condition, [&](ValueId old_value) {
                return std::ranges::binary_search(groups_by_value_[old_value], group) &&
                       (file_.get_variable(old_value) == variable || always_deletes(op, old_value));
            });
        };
        status.refuted = sets_two_members ||
                         !(deletes_member(file_.preconditions[op]) || deletes_member(effect.condition));
    }

    bool always_deletes(OpId op, ValueId old_value) const {
        check_limits(5 * std::ssize(file_.effects[op]));
        bool overwritten = false;
        for (const Assignment effect : file_.effects[op]) {
            if (effect.value == old_value) return false;
            if (file_.get_variable(effect.value) != file_.get_variable(old_value)) continue;
            const std::span<const ValueId> condition = file_.conditions[effect.condition];
            overwritten =
                overwritten || condition.empty() || (condition.size() == 1 && condition.front() == old_value);
        }
        return overwritten;
    }

    const File& file_;
    JaggedArray<ValueId, GroupId> groups_by_value_;
    IdVector<GroupId, Status> status_;
};

}  // namespace

JaggedArray<GroupId, ValueId> verify_mutex_groups(const File& file, const Flags<ValueId>& eligible) {
    const Flags<GroupId> proven = GroupVerifier(file, eligible).run();
    JaggedArray<GroupId, ValueId> groups;
    for (const GroupId group : proven.get_ids()) {
        check_limits(100);
        std::vector<ValueId> members(std::from_range, file.declared_groups[group]);
        std::erase_if(members, [&](ValueId value) { return !eligible[value]; });
        if (proven[group] && !members.empty() &&
            file.get_variable(members.front()) != file.get_variable(members.back()))
            groups.add(members);
    }
    return groups;
}

}  // namespace plansat::sas
