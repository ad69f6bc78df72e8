#include "search/lookahead.hpp"

#include <algorithm>

#include "util/context.hpp"

namespace plansat {
namespace {

constexpr Work work_per_lookahead_step = 6;

}  // namespace

Lookahead::Lookahead(const RelaxedTask& relaxed)
    : relaxed_(relaxed),
      task_(relaxed.task),
      achievers_(relaxed.index_achievers()),
      executor_(task_, {.requires_goal = true, .skips_useless_operators = true}) {}

std::span<const OpId> Lookahead::compute_plan(const State& state, std::span<const OpId> relaxed_plan,
                                              const RelaxedExploration& exploration, Work& work) {
    sorted_plan_.assign_range(relaxed_plan);
    std::ranges::stable_sort(sorted_plan_, {}, [&](OpId op) { return exploration.get_cost(op); });
    executor_.start(state, sorted_plan_);
    step_count_ = 10 * sorted_plan_.size();
    while (!executor_.get_state().holds(task_.goal) &&
           (executor_.execute_applicable() || repair_plan(exploration))) {
    }
    for (const OpId op : executor_.get_executed())
        step_count_ += 5 + task_.axioms.size() + task_.get_conditional_effects(op).size();
    work += work_per_lookahead_step * (static_cast<Work>(step_count_) + executor_.get_counts().scanned);
    return executor_.get_executed();
}

/// Replaces one pending operator by an applicable achiever of an unsatisfied literal of which it is the best
/// supporter. Returns false if there is none.
bool Lookahead::repair_plan(const RelaxedExploration& exploration) {
    for (const OpId original : executor_.get_pending()) {
        OpId best;
        std::pair<int, Cost> best_score;
        for (const Literal literal : task_.effects[original]) {
            if (!executor_.is_unsatisfied(literal) || exploration.get_supporter(literal) != original)
                continue;
            const std::span<const RelaxedId> achievers = achievers_[RelaxedTask::get_atom(literal)];
            step_count_ += achievers.size();
            check_limits(work_per_lookahead_step * static_cast<Work>(achievers.size()));
            for (const RelaxedId action : achievers) {
                const OpId op = relaxed_.owners[action];
                if (action != RelaxedTask::get_action(op) || !executor_.is_applicable(op)) continue;
                const std::pair score(executor_.count_threats(op), task_.operators[op].cost);
                if (best.is_valid() && score >= best_score) continue;
                best = op;
                best_score = score;
            }
        }
        if (!best.is_valid()) continue;
        executor_.execute_replacement(original, best);
        return true;
    }
    return false;
}

}  // namespace plansat
