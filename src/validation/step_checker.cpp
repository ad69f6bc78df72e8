// Forall and exists steps are checked by their semantic definitions (Rintanen, Heljanko and Niemelä 2006),
// not by syntactic interference, which depends on how far a grounder simplifies the operators.
#include "validation/step_checker.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <format>
#include <set>

#include "util/context.hpp"
#include "util/exception.hpp"
#include "util/hash.hpp"
#include "util/sorted.hpp"

namespace plansat {
namespace {

/// Deciding "in every order" is coNP-hard: all subsets of this many actions are enumerated for one action.
constexpr std::size_t max_enumerated_actions = 16;

using ActionIndexes = std::vector<std::size_t>;

/// For each atom value, the actions of the step that are associated with it.
class ActionsByValue {
public:
    void insert(std::span<const AtomValue> values, std::size_t action) {
        for (const AtomValue value : values) actions_[get_key(value)].push_back(action);
    }
    std::span<const std::size_t> find(AtomValue value) const {
        const auto found = actions_.find(get_key(value));
        return found == actions_.end() ? std::span<const std::size_t>() : found->second;
    }

private:
    static std::size_t get_key(AtomValue value) { return 2 * value.bit + (value.value ? 1 : 0); }

    HashMap<std::size_t, ActionIndexes> actions_;
};

class StepChecker {
public:
    StepChecker(PlanSimulator& simulator, std::span<const StepAction> actions)
        : simulator_(simulator), actions_(actions), first_state_(simulator.save()) {}

    std::optional<StepViolation> check(StepSemantics semantics) {
        if (semantics == StepSemantics::Sequential) {
            return StepViolation{1,
                                 std::format("it shares a step with {}, but a sequential step has one action",
                                             select_action(0))};
        }
        if (semantics != StepSemantics::Simultaneous) {
            if (auto violation = check_operator_mutexes()) return violation;
        }
        if (semantics == StepSemantics::Chained) return check_chain();
        if (auto violation = check_first_state()) return violation;
        if (semantics == StepSemantics::Simultaneous) return check_simultaneous();
        if (auto violation = check_listed_order()) return violation;
        return semantics == StepSemantics::Forall ? check_every_order() : std::nullopt;
    }

private:
    /// Returns the action's text.
    std::string select_action(std::size_t index) { return simulator_.select(actions_[index].text).action; }

    std::size_t select_candidate(std::size_t index) {
        select_action(index);
        return actions_[index].candidate;
    }

    std::optional<StepViolation> check_operator_mutexes() {
        HashMap<GroupId, std::size_t> group_members;
        std::set<std::pair<std::string, std::size_t>> seen;
        for (std::size_t i = 0; i < actions_.size(); ++i) {
            const std::size_t candidate = actions_[i].candidate;
            if (!seen.emplace(select_action(i), candidate).second && simulator_.is_single_operator(candidate))
                return StepViolation{i, "it occurs twice in one step"};
            for (const GroupId group : simulator_.get_operator_groups(candidate)) {
                const std::size_t other = group_members.emplace(group, i).first->second;
                if (other == i) continue;
                return StepViolation{
                    i, std::format("it shares a step with {}, but an operator mutex of the model "
                                   "says that they exclude each other",
                                   select_action(other))};
            }
        }
        return std::nullopt;
    }

    std::optional<StepViolation> check_chain() {
        PlanSimulator::Snapshot stale_state = first_state_;  // current basic atoms, initial derived atoms
        for (std::size_t i = 0; i < actions_.size(); ++i) {
            const std::size_t candidate = select_candidate(i);
            if (!simulator_.get_cost(candidate))
                return StepViolation{i, simulator_.explain_inapplicability(candidate)};
            const std::vector<AtomValue> effects = resolve_effects(simulator_.get_fired_effects(candidate));
            simulator_.assign_atoms(effects);
            const PlanSimulator::Snapshot successor = simulator_.save();

            simulator_.restore(stale_state);
            const bool is_applicable = simulator_.get_cost(candidate).has_value();
            simulator_.assign_atoms(resolve_effects(simulator_.get_fired_effects(candidate)));
            stale_state = simulator_.save();
            simulator_.derive_atoms();
            const PlanSimulator::Snapshot stale_successor = simulator_.save();
            simulator_.restore(successor);
            simulator_.derive_atoms();
            if (!is_applicable || simulator_.save() != stale_successor) {
                return StepViolation{i, "it reads a derived atom that an earlier action of its step changes"};
            }
        }
        return std::nullopt;
    }

    /// Also records what each action changes when it is applied alone.
    std::optional<StepViolation> check_first_state() {
        for (std::size_t i = 0; i < actions_.size(); ++i) {
            const std::size_t candidate = select_candidate(i);
            if (!simulator_.get_cost(candidate)) return describe_inapplicable(i);
            std::vector<AtomValue> changes = resolve_effects(simulator_.get_fired_effects(candidate));
            std::erase_if(changes, [&](AtomValue effect) { return simulator_.holds(effect); });
            changed_by_.insert(changes, i);
            changes_.push_back(std::move(changes));
        }
        return std::nullopt;
    }

    StepViolation describe_inapplicable(std::size_t index) {
        const std::size_t candidate = select_candidate(index);
        const std::string reason =
            simulator_.explain_inapplicability(candidate) + " at the start of its step";
        for (std::size_t other = 0; other < index; ++other) {
            simulator_.assign_atoms(changes_[other]);
            simulator_.derive_atoms();
            if (!simulator_.get_cost(candidate)) continue;
            return {index, std::format("{}; it depends on {}, so they cannot share a step", reason,
                                       select_action(other))};
        }
        return {index, reason};
    }

    std::optional<StepViolation> check_simultaneous() {
        ActionsByValue readers;
        ActionsByValue writers;
        for (std::size_t i = 0; i < actions_.size(); ++i) {
            const std::size_t candidate = select_candidate(i);
            std::vector<AtomValue> reads = simulator_.get_precondition_reads(candidate);
            reads.append_range(simulator_.get_effect_condition_reads(candidate, EffectScope::Fired));
            const std::vector<AtomValue> writes = simulator_.get_fired_effects(candidate);
            std::optional<StepViolation> violation;
            const auto check_conflict = [&](const ActionsByValue& others, AtomValue value) {
                if (violation || others.find(value).empty()) return;
                violation = {i, std::format("it has the same time stamp as {}, and they interfere on {}",
                                            select_action(others.find(value).front()),
                                            simulator_.get_atom_text(value.bit))};
            };
            for (const AtomValue read : reads) {
                check_conflict(writers, read);
                check_conflict(writers, ~read);
            }
            for (const AtomValue write : writes) {
                check_conflict(readers, write);
                check_conflict(readers, ~write);
                check_conflict(writers, ~write);
            }
            if (violation) return violation;
            readers.insert(reads, i);
            writers.insert(writes, i);
        }
        return std::nullopt;
    }

    /// Why the action is inapplicable in the current state, or does not make exactly its recorded changes.
    std::optional<std::string> find_deviation(std::size_t index) {
        const std::size_t candidate = select_candidate(index);
        if (!simulator_.get_cost(candidate)) return simulator_.explain_inapplicability(candidate);
        const std::vector<AtomValue> effects = resolve_effects(simulator_.get_fired_effects(candidate));
        const auto find_unmatched = [&](std::span<const AtomValue> values,
                                        std::span<const AtomValue> sorted) {
            return std::ranges::find_if(values, [&](AtomValue value) {
                return !simulator_.holds(value) && !std::ranges::binary_search(sorted, value);
            });
        };
        const std::span<const AtomValue> actual = effects;
        const std::span<const AtomValue> expected = changes_[index];
        if (const auto extra = find_unmatched(actual, expected); extra != actual.end())
            return std::format("it {} {}", extra->value ? "adds" : "deletes",
                               simulator_.get_atom_text(extra->bit));
        if (const auto missing = find_unmatched(expected, actual); missing != expected.end())
            return std::format("it does not {} {}", missing->value ? "add" : "delete",
                               simulator_.get_atom_text(missing->bit));
        return std::nullopt;
    }

    std::optional<std::string> find_deviation_after(std::size_t index, std::span<const std::size_t> others) {
        check_limits(10 * std::ssize(others));
        simulator_.restore(first_state_);
        for (const std::size_t other : others) simulator_.assign_atoms(changes_[other]);
        simulator_.derive_atoms();
        return find_deviation(index);
    }

    /// The action deviates after all of `others`. The reason names one that completes a deviating prefix.
    StepViolation describe_interference(std::size_t index, std::span<const std::size_t> others) {
        assert(!others.empty());
        std::size_t passing_count = 0;
        std::size_t failing_count = others.size();
        while (passing_count + 1 < failing_count) {
            const std::size_t middle = (passing_count + failing_count) / 2;
            (find_deviation_after(index, others.first(middle)) ? failing_count : passing_count) = middle;
        }
        const std::string deviation = find_deviation_after(index, others.first(failing_count)).value_or("");
        return {index, std::format("it shares a step with {}, but they interfere: after that action, {}",
                                   select_action(others[failing_count - 1]), deviation)};
    }

    std::optional<StepViolation> check_listed_order() {
        ActionIndexes earlier;
        for (std::size_t i = 0; i < actions_.size(); ++i) {
            if (find_deviation(i)) return describe_interference(i, earlier);
            simulator_.assign_atoms(changes_[i]);
            simulator_.derive_atoms();
            earlier.push_back(i);
        }
        return std::nullopt;
    }

    /// The other actions that make one of `values` true, or with `negate` false.
    ActionIndexes find_changers(std::size_t index, std::span<const AtomValue> values, bool negate) const {
        ActionIndexes changers;
        for (const AtomValue value : values) changers.append_range(changed_by_.find(negate ? ~value : value));
        check_limits(20 * std::ssize(changers));
        sort_unique(changers);
        std::erase(changers, index);
        return changers;
    }

    /// An action must behave the same after each subset of the others. That is monotone in the values that it
    /// relies on, so the worst case has every action that only falsifies them and none that only satisfies
    /// them. Only the actions that do both need enumeration.
    std::optional<StepViolation> check_after_subsets(std::size_t index) {
        const std::size_t candidate = select_candidate(index);
        std::vector<AtomValue> relied_on = simulator_.get_precondition_reads(candidate);
        relied_on.append_range(simulator_.get_possible_effects(candidate));
        for (const AtomValue read : simulator_.get_effect_condition_reads(candidate, EffectScope::All))
            relied_on.append_range(std::array{read, ~read});
        const ActionIndexes falsifiers = find_changers(index, relied_on, true);
        if (falsifiers.empty()) return std::nullopt;
        const ActionIndexes satisfiers = find_changers(index, relied_on, false);
        ActionIndexes monotone;
        ActionIndexes mixed;
        for (const std::size_t other : falsifiers) {
            if (find_deviation_after(index, {&other, 1})) return describe_interference(index, {&other, 1});
            (std::ranges::binary_search(satisfiers, other) ? mixed : monotone).push_back(other);
        }
        if (mixed.size() > max_enumerated_actions) {
            throw Exception(
                ErrorKind::Input,
                std::format("cannot check every order of the step of {}: {} other actions change its "
                            "conditions in both directions, and the limit is {}",
                            select_action(index), mixed.size(), max_enumerated_actions));
        }
        for (std::size_t subset = 0; subset < std::size_t{1} << mixed.size(); ++subset) {
            ActionIndexes others = monotone;
            for (std::size_t i = 0; i < mixed.size(); ++i) {
                if (((subset >> i) & 1U) != 0) others.push_back(mixed[i]);
            }
            if (find_deviation_after(index, others)) return describe_interference(index, others);
        }
        return std::nullopt;
    }

    std::optional<StepViolation> check_every_order() {
        for (std::size_t i = 0; i < actions_.size(); ++i) {
            if (auto violation = check_after_subsets(i)) return violation;
        }
        return std::nullopt;
    }

    PlanSimulator& simulator_;
    std::span<const StepAction> actions_;
    PlanSimulator::Snapshot first_state_;
    std::vector<std::vector<AtomValue>> changes_;  ///< for each action, sorted
    ActionsByValue changed_by_;
};

}  // namespace

std::optional<StepViolation> check_step(PlanSimulator& simulator, StepSemantics semantics,
                                        std::span<const StepAction> actions) {
    return actions.size() > 1 ? StepChecker(simulator, actions).check(semantics) : std::nullopt;
}

std::vector<AtomValue> resolve_effects(std::vector<AtomValue> effects) {
    std::ranges::sort(effects, {}, [](AtomValue effect) { return ~effect; });
    effects.erase(std::ranges::unique(effects, {}, &AtomValue::bit).begin(), effects.end());
    return effects;
}

}  // namespace plansat
