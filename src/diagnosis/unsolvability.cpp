#include "diagnosis/unsolvability.hpp"

#include <algorithm>
#include <cassert>
#include <format>
#include <functional>
#include <set>

#include "diagnosis/unreachability.hpp"
#include "task/reachable.hpp"
#include "util/checked_growth.hpp"
#include "util/text.hpp"

namespace plansat {
namespace {

/// A longer chain is abbreviated to this many links at each end.
constexpr std::size_t links_at_each_end = 4;
/// Each link costs a few joins, and a reason must not take longer than the search would.
constexpr std::size_t max_links = 2000;

struct Explanation;

/// An unreachable literal, with a function that computes its explanation on demand.
struct Subgoal {
    std::string text;
    std::function<Explanation()> explain;
};

/// An action or axiom that would achieve a subgoal, and its unreachable condition.
struct BlockedAchiever {
    std::string name;
    std::string requirement;
    std::optional<Subgoal> next;
};

struct Explanation {
    std::vector<BlockedAchiever> achievers;
    std::string terminal_reason;  ///< follows the subgoal's text if `achievers` is empty
};

std::string describe_missing_achiever(bool positive, bool is_derived) {
    if (is_derived)
        return positive ? "is derived by no axiom" : "is never true, as the axioms always derive the atom";
    return positive ? "is false initially and no action adds it"
                    : "is false initially and no action deletes the atom";
}

/// Follows one achiever of each subgoal, and prefers one that does not close a cycle.
std::string format_dependency_chain(Subgoal subgoal) {
    std::vector<std::string> links;
    std::set<std::string> visited;
    while (links.size() < max_links) {
        visited.insert(subgoal.text);
        auto [achievers, terminal_reason] = subgoal.explain();
        if (achievers.empty()) {
            links.push_back(subgoal.text + ' ' + terminal_reason);
            break;
        }
        const auto is_unvisited = [&](const BlockedAchiever& achiever) {
            return !achiever.next || !visited.contains(achiever.next->text);
        };
        const auto unvisited = std::ranges::find_if(achievers, is_unvisited);
        BlockedAchiever& achiever = unvisited == achievers.end() ? achievers.front() : *unvisited;
        links.push_back(
            std::format("to achieve {}, {} needs {}", subgoal.text, achiever.name, achiever.requirement));
        if (!is_unvisited(achiever)) links.back() += ", which closes a dependency cycle";
        if (!is_unvisited(achiever) || !achiever.next) break;
        subgoal = std::move(*achiever.next);
    }
    if (links.size() > 2 * links_at_each_end + 1) {
        const std::size_t omitted_count = links.size() - 2 * links_at_each_end;
        *(links.erase(links.begin() + links_at_each_end + 1, links.end() - links_at_each_end) - 1) =
            std::format("... {} more ...", omitted_count);
    }
    return join(links, "; ");
}

std::string describe_unreachable_goal(Subgoal goal) {
    const std::string text = goal.text;
    return std::format("the goal {} cannot be reached: {}", text, format_dependency_chain(std::move(goal)));
}

Subgoal make_lifted_subgoal(const UnreachableLiteral& unreachable, UnreachabilityAnalysis& analysis,
                            const pddl::LiftedTask& lifted) {
    const auto explain = [unreachable, &analysis, &lifted]() -> Explanation {
        if (unreachable.literal.is_equality) return {{}, "is false"};
        const std::optional<std::vector<UnsatisfiedCondition>> causes =
            analysis.explain_achievers(unreachable);
        const bool is_derived = lifted.predicates[unreachable.literal.atom->predicate].stratum.has_value();
        if (!causes) return {{}, describe_missing_achiever(unreachable.literal.positive, is_derived)};
        Explanation explanation{{}, "never becomes true"};
        for (const UnsatisfiedCondition& cause : *causes) {
            explanation.achievers.push_back(
                {cause.instance,
                 cause.requirement + (cause.has_alternatives ? " (its alternatives fail too)" : ""),
                 cause.unreachable ? std::optional(make_lifted_subgoal(*cause.unreachable, analysis, lifted))
                                   : std::nullopt});
        }
        return explanation;
    };
    return {unreachable.text, explain};
}

std::string explain_lifted_goal(const pddl::LiftedTask& lifted, const Task& task) {
    UnreachabilityAnalysis analysis(lifted, task);
    const std::vector<UnsatisfiedCondition> causes = analysis.explain_goal();
    if (causes.empty() || !causes.front().unreachable) return "a disjunction in the goal can never hold";
    Subgoal subgoal = make_lifted_subgoal(*causes.front().unreachable, analysis, lifted);
    if (!causes.front().has_alternatives) return describe_unreachable_goal(std::move(subgoal));
    return "no alternative of a disjunction in the goal can be reached; for one of them, " +
           format_dependency_chain(std::move(subgoal));
}

/// The counterpart of `make_lifted_subgoal` for a ground input.
class GroundSubgoalFactory {
public:
    GroundSubgoalFactory(const Task& task, const Flags<Literal>& reachable)
        : task_(task), reachable_(reachable) {
        achievers_ =
            JaggedArray<Literal, Achiever>::group_by(task.get_literal_count(), [&](const auto& emit) {
                for (const OpId op : task.operators.get_ids()) {
                    check_limits(20);
                    for (const Literal literal : task.effects[op]) emit(literal, Achiever{op, {}});
                }
                for (const EffectId id : task.conditional_effects.get_ids()) {
                    check_limits(10);
                    const ConditionalEffect effect = task.conditional_effects[id];
                    emit(effect.result, Achiever{effect.op, task.effect_conditions[id]});
                }
                for (const AxiomId axiom : task.axioms.get_ids()) {
                    check_limits(10);
                    emit(make_positive(task.axioms[axiom].head), Achiever{OpId(), task.axiom_bodies[axiom]});
                }
            });
    }

    Subgoal make_subgoal(Literal literal) const {
        return {task_.get_text(literal), [this, literal] {
                    return Explanation{find_blocked_achievers(literal),
                                       describe_missing_achiever(literal.is_positive(),
                                                                 task_.is_derived(literal.get_fact()))};
                }};
    }

private:
    struct Achiever {
        OpId op;  ///< invalid for an axiom
        std::span<const Literal> condition;
    };

    std::vector<BlockedAchiever> find_blocked_achievers(Literal literal) const {
        std::vector<BlockedAchiever> result;
        for (const Achiever& achiever : achievers_[literal]) {
            check_limits(500);
            std::vector<Literal> conditions(std::from_range, achiever.condition);
            if (achiever.op.is_valid()) {
                const std::span<const Literal> precondition = task_.preconditions[achiever.op];
                conditions.insert_range(conditions.begin(), precondition);
            }
            const auto unreachable =
                std::ranges::find_if(conditions, [&](Literal condition) { return !reachable_[condition]; });
            assert(unreachable != conditions.end());
            push_checked(result, {achiever.op.is_valid() ? task_.get_text(achiever.op) : "an axiom",
                                  task_.get_text(*unreachable), make_subgoal(*unreachable)});
        }
        return result;
    }

    const Task& task_;
    const Flags<Literal>& reachable_;
    JaggedArray<Literal, Achiever> achievers_;
};

std::optional<std::string> detect_goal_conflict(const Task& task) {
    const auto opposite = std::ranges::adjacent_find(task.goal, [](Literal a, Literal b) { return a == ~b; });
    if (opposite != task.goal.end()) {
        return std::format("the goals {} and {} contradict each other", task.get_text(*opposite),
                           task.get_text(~*opposite));
    }
    const auto clash = MutexLookup(task).find_mutex_pair(task.goal);
    if (!clash) return std::nullopt;
    return std::format("the goals {} and {} exclude each other: no reachable state has both",
                       task.get_text(clash->first), task.get_text(clash->second));
}

/// Grounding leaves only operators that may apply, so it is enough that each goal has one.
bool has_effect_for_each_goal(const Task& task) {
    Flags<Literal> has_achiever(task.get_literal_count());
    for (const Literal literal : task.effects.get_values()) {
        check_limits(2);
        has_achiever[literal] = 1;
    }
    return std::ranges::all_of(task.goal,
                               [&](Literal goal) { return has_achiever[goal] || task.initial.holds(goal); });
}

}  // namespace

std::optional<std::string> detect_trivial_unsolvability(const Task& task, const pddl::LiftedTask* lifted) {
    if (std::optional<std::string> reason = detect_goal_conflict(task)) return reason;
    if (lifted != nullptr && has_effect_for_each_goal(task)) return std::nullopt;
    const Flags<Literal> reachable = find_reachable(task).literals;
    const auto goal = std::ranges::find_if(task.goal, [&](Literal literal) { return !reachable[literal]; });
    if (goal == task.goal.end()) return std::nullopt;
    if (lifted != nullptr) return explain_lifted_goal(*lifted, task);
    return describe_unreachable_goal(GroundSubgoalFactory(task, reachable).make_subgoal(*goal));
}

}  // namespace plansat
