// Executes a plan on a `PlanSimulator`. While each action name has one candidate, the state is updated in
// place. Where actions share a name, execution branches, and the cheapest branch to each state is kept.
#include "validation/validator.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <format>
#include <set>

#include "util/context.hpp"
#include "util/exception.hpp"
#include "util/text.hpp"
#include "validation/regression.hpp"

namespace plansat {
namespace {

/// The number of branches can double with each step. Only the cheapest are kept, and their failure proves
/// nothing, so validation is then repeated with the next limit.
constexpr std::array<std::size_t, 2> branch_limits{256, 4096};

using ChoiceId = Id<struct ChoiceTag>;

/// The candidate chosen at one step, linked to the choice at the previous step.
struct CandidateChoice {
    ChoiceId previous;
    std::size_t candidate = 0;
};

struct Branch {
    PlanSimulator::Snapshot state{};  ///< unused with a single branch, whose state is the simulator's
    Cost cost = 0;
    ChoiceId last{};
    bool is_dead_end = false;  ///< it lacks a value that the rest of the plan requires and cannot achieve
    std::size_t step_start_index = 0;  ///< the branch's ancestor at the start of the parallel step
};

StepChanges compute_changes(const PlanSimulator& simulator, const PlanSimulator::Snapshot& before,
                            const PlanSimulator::Snapshot& after) {
    StepChanges changes;
    for (std::size_t i = 0; i < std::max(before.size(), after.size()); ++i) {
        const BitWord old_word = i < before.size() ? before[i] : 0;
        const BitWord new_word = i < after.size() ? after[i] : 0;
        const auto append_atoms = [&](BitWord bits, std::vector<std::string>& atoms) {
            for_each_bit(bits, i * bits_per_word, [&](std::size_t bit) {
                check_limits(200);
                if (std::string text = simulator.get_atom_text(bit); !text.empty())
                    atoms.push_back(std::move(text));
            });
        };
        append_atoms(new_word & ~old_word, changes.added);
        append_atoms(old_word & ~new_word, changes.deleted);
    }
    std::ranges::sort(changes.added);
    std::ranges::sort(changes.deleted);
    return changes;
}

bool includes_changes(const StepChanges& actual, const StepChanges& expected) {
    const auto has_all = [](const std::vector<std::string>& sorted,
                            const std::vector<std::string>& required) {
        return std::ranges::all_of(
            required, [&](const std::string& text) { return std::ranges::binary_search(sorted, text); });
    };
    return has_all(actual.added, expected.added) && has_all(actual.deleted, expected.deleted);
}

class PlanExecutor {
public:
    PlanExecutor(PlanSimulator& simulator, std::span<const PlanAction> actions,
                 const ValidationOptions& options, std::size_t branch_limit)
        : simulator_(simulator), actions_(actions), options_(options), branch_limit_(branch_limit) {}

    /// Nothing if the plan fails in all branches that were kept, but some were dropped.
    std::optional<Validation> run() {
        const PlanSimulator::Snapshot initial = simulator_.save();
        result_.cost_decimals = simulator_.get_cost_decimals();
        result_.unit_costs = simulator_.has_unit_costs();
        check_allocation(actions_.size() * (sizeof(std::string) + sizeof(CandidateChoice)));
        result_.actions.reserve(actions_.size());
        choices_.reserve(actions_.size());
        result_.valid = execute_steps() && reaches_goal();
        if (!result_.valid && has_dropped_branches_) {
            simulator_.restore(initial);
            return std::nullopt;
        }
        result_.reason = make_printable(result_.reason);
        result_.cost = branches_.front().cost;
        if (options_.trace) record_trace(initial);
        return std::move(result_);
    }

private:
    bool shares_previous_step(std::size_t index) const {
        if (index == 0 || index >= actions_.size()) return false;
        return is_simultaneous() ? actions_[index].is_simultaneous : actions_[index].continues_step;
    }

    bool is_simultaneous() const { return options_.semantics == StepSemantics::Simultaneous; }

    bool execute_steps() {
        for (std::size_t begin = 0, end = 1; begin < actions_.size(); begin = end++) {
            while (shares_previous_step(end)) ++end;
            if (!(end - begin == 1 ? execute_action(actions_[begin].text)
                                   : execute_parallel_step(begin, end)))
                return false;
        }
        return true;
    }

    bool execute_parallel_step(std::size_t begin, std::size_t end) {
        if (branches_.size() == 1) branches_.front().state = simulator_.save();
        for (Branch& branch : branches_) {
            branch.step_start_index = step_starts_.size();
            step_starts_.push_back(branch.state);
        }
        for (std::size_t i = begin; i < end; ++i) {
            if (execute_action(actions_[i].text)) continue;
            // The cause is often another action of the step, which the step's check can name.
            if (simulator_.select(actions_[i].text).candidates != 1) return false;
            if (const auto violation = check_branch(branches_.front(), begin, true))
                report_violation(begin, *violation);
            return false;
        }
        if (branches_.size() == 1) branches_.front().state = simulator_.save();
        std::vector<Branch> legal;
        std::optional<StepViolation> first_violation;
        for (const Branch& branch : branches_) {
            std::optional<StepViolation> violation = check_branch(branch, begin, false);
            if (!violation) legal.push_back(branch);
            if (!first_violation) first_violation = std::move(violation);
        }
        if (legal.empty()) {
            report_violation(begin, first_violation.value());
            return false;
        }
        step_starts_.clear();
        keep_cheapest(legal);
        simulator_.restore(branches_.front().state);
        return true;
    }

    /// Checks the actions from `begin` that have been applied, and optionally the one that failed.
    std::optional<StepViolation> check_branch(const Branch& branch, std::size_t begin, bool includes_failed) {
        std::vector<StepAction> step;
        if (includes_failed) step.push_back({actions_[result_.actions.size()].text, 0});
        ChoiceId choice = branch.last;
        for (std::size_t i = result_.actions.size(); i-- > begin; choice = choices_[choice].previous)
            step.push_back({actions_[i].text, choices_[choice].candidate});
        std::ranges::reverse(step);
        simulator_.restore(step_starts_[branch.step_start_index]);
        return check_step(simulator_, options_.semantics, step);
    }

    void report_violation(std::size_t begin, const StepViolation& violation) {
        const std::size_t index = begin + violation.action_index;
        result_.failed_step = index + 1;
        result_.reason = std::format("step {}, {}: {}", index + 1,
                                     simulator_.select(actions_[index].text).action, violation.reason);
        result_.actions.resize(index);
    }

    /// Returns the cost, or nothing if the candidate is inapplicable. A simultaneous action evaluates its
    /// conditions in `step_start`.
    std::optional<Cost> try_apply(std::size_t candidate, const PlanSimulator::Snapshot* step_start) {
        check_limits(100);
        if (step_start == nullptr || !is_simultaneous()) {
            const std::optional<Cost> cost = simulator_.get_cost(candidate);
            if (cost) simulator_.apply(candidate);
            return cost;
        }
        const PlanSimulator::Snapshot current = simulator_.save();
        simulator_.restore(*step_start);
        const std::optional<Cost> cost = simulator_.get_cost(candidate);
        const std::vector<AtomValue> effects = resolve_effects(simulator_.get_fired_effects(candidate));
        simulator_.restore(current);
        if (!cost) return std::nullopt;
        simulator_.assign_atoms(effects);
        simulator_.derive_atoms();
        return cost;
    }

    /// Null outside a parallel step.
    const PlanSimulator::Snapshot* get_step_start(const Branch& branch) const {
        return step_starts_.empty() ? nullptr : &step_starts_[branch.step_start_index];
    }

    bool execute_action(const std::string& text) {
        const std::size_t step = result_.actions.size() + 1;
        PlanSimulator::Selection selection = simulator_.select(text);
        if (selection.candidates == 0) {
            result_.reason = std::format("step {}: {}", step, selection.error_message);
        } else if (!advance(selection.candidates)) {
            result_.reason =
                std::format("step {}, {}: {}", step, selection.action, explain_failure(selection.candidates));
        } else {
            result_.actions.push_back(std::move(selection.action));
            return true;
        }
        result_.failed_step = step;
        return false;
    }

    bool advance(std::size_t candidate_count) {
        if (branches_.size() > 1 || candidate_count > 1) return expand_branches(candidate_count);
        const std::optional<Cost> cost = try_apply(0, get_step_start(branches_.front()));
        if (!cost) return false;
        branches_.front() = extend_branch(branches_.front(), 0, *cost);
        return true;
    }

    Branch extend_branch(const Branch& branch, std::size_t candidate, Cost cost) {
        if (__builtin_add_overflow(cost, branch.cost, &cost) || cost > max_plan_cost) {
            throw Exception(ErrorKind::Input, "the plan's cost is past the limit of 2^126");
        }
        return {
            {}, cost, choices_.add({branch.last, candidate}), branch.is_dead_end, branch.step_start_index};
    }

    bool expand_branches(std::size_t candidate_count) {
        if (branches_.size() == 1) branches_.front().state = simulator_.save();
        const std::size_t index = result_.actions.size();
        if (required_values_.empty()) {
            required_values_ = find_required_values(simulator_, actions_);
            simulator_.select(actions_[index].text);
        }
        const StepChanges expected =
            options_.get_expected_changes ? options_.get_expected_changes(index) : StepChanges();
        std::vector<Branch> matching;
        std::vector<Branch> mismatching;
        for (const Branch& branch : branches_) {
            simulator_.restore(branch.state);
            for (std::size_t candidate = 0; candidate < candidate_count; ++candidate) {
                const std::optional<Cost> cost = try_apply(candidate, get_step_start(branch));
                if (!cost) continue;
                Branch next = extend_branch(branch, candidate, *cost);
                next.state = simulator_.save();
                for (const AtomValue value : required_values_[index])
                    next.is_dead_end = next.is_dead_end || !simulator_.holds(value);
                const bool is_matching =
                    !options_.get_expected_changes ||
                    includes_changes(compute_changes(simulator_, branch.state, next.state), expected);
                (is_matching ? matching : mismatching).push_back(std::move(next));
                simulator_.restore(branch.state);
            }
        }
        const bool advanced = !matching.empty() || !mismatching.empty();
        if (advanced) keep_cheapest(matching.empty() ? mismatching : matching);
        simulator_.restore(branches_.front().state);
        return advanced;
    }

    void keep_cheapest(std::vector<Branch>& branches) {
        assert(!branches.empty());
        std::ranges::stable_sort(
            branches, {}, [](const Branch& branch) { return std::pair(branch.is_dead_end, branch.cost); });
        std::set<PlanSimulator::Snapshot> seen;
        branches_.clear();
        for (Branch& branch : branches) {
            check_limits(200 + std::ssize(branch.state));
            // Within a parallel step, branches with equal states may still differ in legality.
            if (!step_starts_.empty() || seen.insert(branch.state).second)
                branches_.push_back(std::move(branch));
        }
        if (branches_.size() <= branch_limit_) return;
        has_dropped_branches_ = has_dropped_branches_ || !branches_[branch_limit_].is_dead_end;
        branches_.resize(branch_limit_);
    }

    std::string explain_failure(std::size_t candidate_count) {
        if (candidate_count == 1) return simulator_.explain_inapplicability(0);
        return std::format("none of the {} actions of this name applies; for the first, {}", candidate_count,
                           simulator_.explain_inapplicability(0));
    }

    bool reaches_goal() {
        const std::optional<std::string> unsatisfied = simulator_.find_unsatisfied_goal();
        if (!unsatisfied) return true;
        for (std::size_t i = 1; i < branches_.size(); ++i) {
            simulator_.restore(branches_[i].state);
            if (simulator_.find_unsatisfied_goal()) continue;
            std::swap(branches_.front(), branches_[i]);
            return true;
        }
        result_.reason = std::format("the goal {} does not hold after {}", *unsatisfied,
                                     format_count(result_.actions.size(), "step"));
        return false;
    }

    void record_trace(PlanSimulator::Snapshot before) {
        std::vector<std::size_t> chosen_candidates;
        for (ChoiceId id = branches_.front().last; id.is_valid(); id = choices_[id].previous)
            chosen_candidates.push_back(choices_[id].candidate);
        simulator_.restore(before);
        assert(chosen_candidates.size() >= result_.actions.size());
        result_.trace.reserve(result_.actions.size());
        PlanSimulator::Snapshot step_start;
        for (std::size_t i = 0; i < result_.actions.size(); ++i, chosen_candidates.pop_back()) {
            if (!shares_previous_step(i)) step_start = before;
            simulator_.select(actions_[i].text);
            try_apply(chosen_candidates.back(), shares_previous_step(i) ? &step_start : nullptr);
            PlanSimulator::Snapshot after = simulator_.save();
            result_.trace.push_back(compute_changes(simulator_, before, after));
            before = std::move(after);
        }
    }

    PlanSimulator& simulator_;
    std::span<const PlanAction> actions_;
    const ValidationOptions& options_;
    std::size_t branch_limit_;
    Validation result_;
    std::vector<Branch> branches_{1};  ///< the cheapest first; the simulator is in its state
    IdVector<ChoiceId, CandidateChoice> choices_;
    std::vector<PlanSimulator::Snapshot> step_starts_;     ///< empty outside a parallel step
    std::vector<std::vector<AtomValue>> required_values_;  ///< computed at the first branch
    bool has_dropped_branches_ = false;
};

}  // namespace

Validation validate(PlanSimulator& simulator, std::span<const PlanAction> actions,
                    const ValidationOptions& options) {
    for (const std::size_t limit : branch_limits) {
        if (std::optional<Validation> result = PlanExecutor(simulator, actions, options, limit).run())
            return std::move(*result);
    }
    throw Exception(
        ErrorKind::Input,
        std::format(
            "actions that share a name give this plan more execution branches than the limit of {}; give "
            "them different names",
            branch_limits.back()));
}

}  // namespace plansat
