#include "analysis/relaxed_exploration.hpp"

#include <cassert>

#include "util/context.hpp"

namespace plansat {

RelaxedExploration::RelaxedExploration(const RelaxedTask& relaxed)
    : relaxed_(relaxed),
      initial_progress_(relaxed.owners.size()),
      costs_(relaxed.atom_count, infinite_relaxed_cost),
      supporters_(relaxed.atom_count),
      is_goal_(relaxed.atom_count),
      atom_stamps_(relaxed.atom_count),
      op_stamps_(relaxed.task.operators.size()),
      preferred_stamps_(relaxed.task.operators.size()) {
    for (const RelaxedId action : initial_progress_.get_ids())
        initial_progress_[action] = relaxed.conditions[action].size();
    set_costs([&](OpId op) { return relaxed.get_scaled_cost(op); });
    progress_ = initial_progress_;
    std::size_t max_consumer_count = 0;
    for (const AtomId atom : costs_.get_ids())
        max_consumer_count = std::max(max_consumer_count, relaxed.precondition_of[atom].size());
    ready_.resize(max_consumer_count + 1);
}

void RelaxedExploration::set_cost(OpId op, Cost cost) {
    assert(cost >= 0);
    // The counter of an excluded action starts at 1 more than its conditions, so it never reaches 0.
    const Progress base =
        cost == unreachable ? 1 : static_cast<Progress>(std::min(cost, max_cost)) << count_bits;
    const RelaxedId main_action = RelaxedTask::get_action(op);
    initial_progress_[main_action] = base + relaxed_.conditions[main_action].size();
    for (const RelaxedId action : relaxed_.conditional_actions[op]) {
        initial_progress_[action] = base + relaxed_.conditions[action].size();
    }
}

Cost RelaxedExploration::explore(const State& state, std::span<const Literal> goal, Combine combine,
                                 Extent extent) {
    const Work work_before = work_;
    std::ranges::copy(initial_progress_, progress_.begin());
    std::ranges::fill(costs_, infinite_relaxed_cost);
    queue_.clear();
    relaxed_.for_each_atom(state, [&](AtomId atom) {
        costs_[atom] = 0;
        supporters_[atom] = {};
        queue_.push(0, atom);
    });

    std::size_t open_goal_count = extent == Extent::Fixpoint ? 1 : 0;
    for (const Literal literal : goal) {
        if (get_cost(literal) != 0 && std::exchange(is_goal_[RelaxedTask::get_atom(literal)], 1) == 0)
            ++open_goal_count;
    }
    if (open_goal_count != 0)
        combine == Combine::Add ? run_dijkstra<Combine::Add>(open_goal_count)
                                : run_dijkstra<Combine::Max>(open_goal_count);
    work_ += static_cast<Work>((initial_progress_.size() + costs_.size()) / 4 + 3 * goal.size() + 50);
    check_limits(work_ - work_before);

    Cost total_cost = 0;
    bool is_reached = true;
    for (const Literal literal : goal) {
        is_goal_[RelaxedTask::get_atom(literal)] = 0;
        const Cost literal_cost = get_cost(literal);
        is_reached = is_reached && literal_cost != unreachable;
        if (is_reached)
            total_cost = combine == Combine::Add ? std::min(total_cost + literal_cost, max_cost)
                                                 : std::max(total_cost, literal_cost);
    }
    return is_reached ? total_cost : unreachable;
}

template <Combine Mode>
void RelaxedExploration::run_dijkstra(std::size_t open_goal_count) {
    Progress* const progress = progress_.data();
    RelaxedCost* const costs = costs_.data();
    RelaxedId* const ready = ready_.data();
    std::size_t step_count = 0;
    while (!queue_.empty()) {
        const auto [cost, atom] = queue_.pop();
        if (costs[atom.index()] < cost) continue;
        if (is_goal_[atom] != 0 && --open_goal_count == 0) break;

        // Whether an action becomes ready is unpredictable, so they are gathered without a branch.
        const Progress cost_increment = static_cast<Progress>(cost) << count_bits;
        const std::span<const RelaxedId> consumers = relaxed_.precondition_of[atom];
        std::size_t ready_count = 0;
        for (const RelaxedId action : consumers) {
            const Progress new_progress = progress[action.index()] +=
                (Mode == Combine::Add ? cost_increment : 0) - 1;
            ready[ready_count] = action;
            ready_count += (new_progress & count_mask) == 0 ? 1 : 0;
        }
        for (const RelaxedId action : std::span(ready, ready_count)) {
            if (Mode == Combine::Max) progress[action.index()] += cost_increment;
            const RelaxedCost action_cost = std::min(
                static_cast<RelaxedCost>(progress[action.index()] >> count_bits), RelaxedCost{max_cost});
            for (const AtomId result : relaxed_.results[action]) {
                if (action_cost >= costs[result.index()]) continue;
                costs[result.index()] = action_cost;
                supporters_[result] = action;
                queue_.push(action_cost, result);
            }
        }
        step_count += 15 + consumers.size() + 4 * ready_count;
    }
    work_ += static_cast<Work>(step_count);
}

Cost RelaxedExploration::get_cost(RelaxedId action) const {
    if ((progress_[action] & count_mask) != 0) return unreachable;
    return static_cast<Cost>((progress_[action] >> count_bits) - (initial_progress_[action] >> count_bits));
}

OpId RelaxedExploration::get_supporter(Literal literal) const {
    const RelaxedId action = get_supporter(RelaxedTask::get_atom(literal));
    return action.is_valid() ? relaxed_.owners[action] : OpId();
}

std::span<const OpId> RelaxedExploration::extract_relaxed_plan(std::span<const Literal> goal) {
    ++stamp_;
    plan_.clear();
    preferred_.clear();
    for (const Literal literal : goal) {
        if (relaxed_.tracks(literal) && get_cost(literal) != unreachable)
            collect_supporters(RelaxedTask::get_atom(literal));
    }
    work_ += static_cast<Work>(3 * goal.size() + 30 * plan_.size());
    return plan_;
}

void RelaxedExploration::collect_supporters(AtomId root) {
    const auto visit = [&](AtomId atom) {
        if (supporters_[atom].is_valid() && std::exchange(atom_stamps_[atom], stamp_) != stamp_) {
            stack_.emplace_back(supporters_[atom], 0);
        }
    };
    visit(root);
    while (!stack_.empty()) {
        const RelaxedId action = stack_.back().first;
        const std::span<const AtomId> condition = relaxed_.conditions[action];
        if (stack_.back().second < condition.size()) {
            visit(condition[stack_.back().second++]);
            continue;
        }
        stack_.pop_back();
        const OpId op = relaxed_.owners[action];
        if (!op.is_valid()) continue;
        if (std::exchange(op_stamps_[op], stamp_) != stamp_) plan_.push_back(op);
        if (progress_[action] >> count_bits == initial_progress_[action] >> count_bits &&
            std::exchange(preferred_stamps_[op], stamp_) != stamp_) {
            preferred_.push_back(op);
        }
    }
}

}  // namespace plansat
