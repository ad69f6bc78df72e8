#include "plan_optimization/action_elimination.hpp"

#include <cassert>

#include "plan_optimization/plan_cycles.hpp"
#include "task/simulator.hpp"
#include "util/context.hpp"

namespace plansat {
namespace {

class ActionEliminator {
public:
    ActionEliminator(const Task& task, std::span<const Literal> goal, GroundPlan& plan, StepRule step_rule)
        : task_(task),
          goal_(goal),
          plan_(plan),
          checks_step_start_(step_rule == StepRule::FromStepStart),
          simulator_(task) {
        assert(!checks_step_start_ || plan.steps.size() == plan.ops.size());
    }

    /// Tries to remove each operator once. Returns whether the plan became shorter.
    bool run_pass(const State& start, Work budget) {
        const std::size_t old_length = plan_.ops.size();
        if (work_ >= budget) return false;
        mark_required(start);
        Cursor cursor{start, start};
        for (std::size_t i = 0; i < plan_.ops.size() && work_ < budget;) {
            if (!required_.test(i) && is_valid_without(i, cursor)) {
                remove_skipped();
            } else {
                advance_cursor(cursor, i);
                simulator_.apply(cursor.state, plan_.ops[i++]);
            }
        }
        return plan_.ops.size() < old_length;
    }

    /// Returns whether the plan had a cycle.
    bool remove_cycles(const State& start) {
        GroundPlan acyclic = copy_without_cycles(task_, simulator_, start, plan_);
        work_ += (60 + 5 * static_cast<Work>(task_.axioms.size())) * static_cast<Work>(plan_.ops.size());
        if (acyclic.ops.size() == plan_.ops.size()) return false;
        std::swap(plan_, acyclic);
        if (is_valid(start)) return true;
        plan_ = std::move(acyclic);  // a hash collision, or a violation of the step rule
        return false;
    }

    Work get_work() const { return work_; }

private:
    struct Cursor {
        State state;
        State step_start;
        int step = -1;
    };

    /// The indexes in the plan of the first two achievers of a literal.
    struct Achievers {
        std::uint32_t first = UINT32_MAX;
        std::uint32_t second = UINT32_MAX;
    };

    template <class Visit>
    void for_each_effect(OpId op, const Visit& visit) const {
        for (const Literal effect : task_.effects[op]) visit(effect);
        for (const EffectId effect : task_.get_conditional_effects(op))
            visit(task_.conditional_effects[effect].result);
    }

    /// To be called before the operator at index `i` is tested or applied.
    void advance_cursor(Cursor& cursor, std::size_t i) const {
        check_limits(20 + 5 * static_cast<Work>(task_.axioms.size()));
        if (!checks_step_start_ || plan_.steps[i] == cursor.step) return;
        cursor.step = plan_.steps[i];
        cursor.step_start = cursor.state;
    }

    bool is_applicable(const Cursor& cursor, OpId op) const {
        return simulator_.is_applicable(cursor.state, op) &&
               (!checks_step_start_ || simulator_.is_applicable(cursor.step_start, op));
    }

    bool is_valid(const State& start) {
        Cursor cursor{start, start};
        for (std::size_t i = 0; i < plan_.ops.size(); ++i) {
            advance_cursor(cursor, i);
            if (!is_applicable(cursor, plan_.ops[i])) return false;
            simulator_.apply(cursor.state, plan_.ops[i]);
        }
        return cursor.state.holds(goal_);
    }

    /// Marks the operators that every valid subsequence contains: the only achiever of a goal, or of a
    /// precondition of a marked operator (Med and Chrpa 2022). A trial fails as soon as it skips one.
    void mark_required(const State& start) {
        if (achievers_.empty()) {
            check_allocation(task_.get_literal_count() * sizeof(Achievers));
            achievers_.resize(task_.get_literal_count());
            work_ += static_cast<Work>(task_.get_literal_count());
        }
        for (auto i = static_cast<std::uint32_t>(plan_.ops.size()); i-- > 0;) {
            for_each_effect(plan_.ops[i], [&](Literal literal) {
                if (achievers_[literal].first != i) achievers_[literal] = {i, achievers_[literal].first};
            });
        }
        required_ = Bitset(plan_.ops.size());
        const auto mark_unique_achievers = [&](std::span<const Literal> literals, std::size_t index) {
            for (const Literal literal : literals) {
                const auto [first, second] = achievers_[literal];
                if (first < index && second >= index && !start.holds(literal)) required_.set(first);
            }
        };
        mark_unique_achievers(goal_, plan_.ops.size());
        for (std::size_t i = plan_.ops.size(); i-- > 0;) {
            if (required_.test(i)) mark_unique_achievers(task_.preconditions[plan_.ops[i]], i);
        }
        // Only these entries are reset, so that later passes do not depend on the size of the task.
        for (const OpId op : plan_.ops)
            for_each_effect(op, [&](Literal literal) { achievers_[literal] = {}; });
        work_ += static_cast<Work>(40 * plan_.ops.size());
    }

    bool is_valid_without(std::size_t first, const Cursor& cursor) {
        trial_cursor_ = cursor;
        work_ += static_cast<Work>(cursor.state.get_words().size() / 2);
        skipped_.assign(1, first);
        for (std::size_t i = first + 1; i < plan_.ops.size(); ++i) {
            const OpId op = plan_.ops[i];
            advance_cursor(trial_cursor_, i);
            work_ += 15;
            if (!is_applicable(trial_cursor_, op)) {
                if (required_.test(i)) return false;
                skipped_.push_back(i);
                continue;
            }
            // Other effects might fire now, and interfere within the step.
            if (checks_step_start_ && !task_.get_conditional_effects(op).empty() && shares_step(i))
                return false;
            simulator_.apply(trial_cursor_.state, op);
            work_ += 5 * static_cast<Work>(task_.get_conditional_effects(op).size() + task_.axioms.size());
        }
        return trial_cursor_.state.holds(goal_);
    }

    bool shares_step(std::size_t i) const {
        const std::vector<int>& steps = plan_.steps;
        return steps[i - 1] == steps[i] || (i + 1 < steps.size() && steps[i + 1] == steps[i]);
    }

    void remove_skipped() {
        GroundPlan shortened;
        work_ += 3 * static_cast<Work>(plan_.ops.size());
        auto skipped = skipped_.begin();
        for (std::size_t i = 0; i < plan_.ops.size(); ++i) {
            if (skipped != skipped_.end() && *skipped == i) {
                ++skipped;
                continue;
            }
            required_.set(shortened.ops.size(), required_.test(i));
            shortened.ops.push_back(plan_.ops[i]);
            if (!plan_.steps.empty()) shortened.steps.push_back(plan_.steps[i]);
        }
        plan_ = std::move(shortened);
    }

    const Task& task_;
    std::span<const Literal> goal_;
    GroundPlan& plan_;
    bool checks_step_start_;
    Simulator simulator_;
    Cursor trial_cursor_;
    std::vector<std::size_t> skipped_;
    IdVector<Literal, Achievers> achievers_;
    Bitset required_;  ///< by index in the plan
    Work work_ = 0;
};

}  // namespace

Work eliminate_redundant_actions(const Task& task, const State& start, std::span<const Literal> goal,
                                 GroundPlan& plan, StepRule step_rule, Work budget) {
    ActionEliminator eliminator(task, goal, plan, step_rule);
    eliminator.remove_cycles(start);
    while (eliminator.run_pass(start, budget)) eliminator.remove_cycles(start);
    return eliminator.get_work();
}

}  // namespace plansat
