#include "heuristics/landmark_cut.hpp"

#include <cassert>

#include "heuristics/heuristics.hpp"
#include "util/context.hpp"

namespace plansat {
namespace {

class LmCutHeuristic final : public Heuristic {
public:
    explicit LmCutHeuristic(const RelaxedTask& relaxed) : lmcut_(relaxed) {}

    Cost evaluate(const State& state, Work& work) override {
        const Work previous_work = lmcut_.get_work();
        const Cost cost = lmcut_.evaluate(state);
        work += lmcut_.get_work() - previous_work;
        return cost;
    }

private:
    LmCut lmcut_;
};

}  // namespace

const HeuristicDefinition lmcut_heuristic{
    .name = "lmcut", .is_admissible = true, .make = make_heuristic<LmCutHeuristic>};

template <class Visit>
void LmCut::for_each_action(OpId op, const Visit& visit) const {
    visit(RelaxedTask::get_action(op));
    if (relaxed_.conditional_actions.get_values().empty()) return;
    for (const RelaxedId action : relaxed_.conditional_actions[op]) visit(action);
}

LmCut::LmCut(const RelaxedTask& relaxed, CostType costs)
    : relaxed_(relaxed),
      costs_(costs),
      achievers_(relaxed.index_achievers()),
      initial_actions_(relaxed.owners.size()),
      hmax_(relaxed.atom_count),
      is_goal_(relaxed.atom_count),
      has_free_achiever_(relaxed.atom_count),
      in_goal_zone_(relaxed.atom_count),
      in_cut_(relaxed.task.operators.size()),
      ready_(relaxed.owners.size() + 1) {
    // No sum can overflow, and a lower cost keeps the bound admissible.
    const RelaxedCost max_action_cost =
        (infinite_relaxed_cost - 1) / static_cast<RelaxedCost>(initial_actions_.size() + 1);
    for (const RelaxedId action : initial_actions_.get_ids()) {
        const OpId op = relaxed.owners[action];
        initial_actions_[action].cost =
            op.is_valid() ? std::min(get_scaled_cost(relaxed, op, costs), max_action_cost) : 0;
        initial_actions_[action].unsatisfied_count =
            static_cast<std::uint32_t>(relaxed.conditions[action].size());
    }
    actions_ = initial_actions_;
    goal_.push_back(relaxed.true_atom);
    for (const Literal literal : relaxed.task.goal) {
        if (relaxed.tracks(literal)) goal_.push_back(RelaxedTask::get_atom(literal));
    }
    for (const AtomId atom : goal_) is_goal_[atom] = 1;
}

void LmCut::assume_cut(std::span<const OpId> cut, RelaxedCost cost) {
    for (const OpId op : cut)
        for_each_action(op, [&](RelaxedId action) {
            assert(actions_[action].cost >= cost);
            actions_[action].cost -= cost;
        });
    work_ += static_cast<Work>(5 + cut.size());
}

Cost LmCut::evaluate(const State& state, Work budget, Cuts* cuts) {
    const Work start = work_;
    Work checked_work = work_;
    RelaxedCost total = 0;
    for (bool has_positive_cost = compute_hmax(state); has_positive_cost && work_ - start <= budget;
         update_hmax()) {
        RelaxedCost max_hmax = 0;
        for (const AtomId atom : goal_) max_hmax = std::max(max_hmax, hmax_[atom]);
        if (max_hmax == infinite_relaxed_cost) total = infinite_relaxed_cost;
        if (max_hmax == infinite_relaxed_cost || max_hmax == 0) break;
        compute_goal_zone(select_supporter(goal_, max_hmax));
        const RelaxedCost cut_cost = extract_cut();
        total += cut_cost;
        if (cuts != nullptr) {
            cuts->members.add(cut_);
            cuts->costs.push_back(cut_cost);
        }
        check_limits(work_ - std::exchange(checked_work, work_));
    }
    std::ranges::copy(initial_actions_, actions_.begin());
    work_ += static_cast<Work>(actions_.size() / 2 + 50);
    return costs_ == CostType::Unit ? widen_cost(total) : relaxed_.unscale_cost(widen_cost(total));
}

void LmCut::relax_effects(RelaxedId action, RelaxedCost cost) {
    const RelaxedCost action_cost = actions_[action].cost;
    for (const AtomId result : relaxed_.results[action]) {
        if (action_cost == 0) has_free_achiever_[result] = 1;
        if (cost + action_cost >= hmax_[result]) continue;
        hmax_[result] = cost + action_cost;
        queue_.push(cost + action_cost, result);
    }
}

/// Computes h^max. Returns false as soon as the goal has h^max 0.
bool LmCut::compute_hmax(const State& state) {
    std::ranges::fill(hmax_, infinite_relaxed_cost);
    std::ranges::fill(has_free_achiever_, 0);
    queue_.clear();
    relaxed_.for_each_atom(state, [&](AtomId atom) {
        hmax_[atom] = 0;
        queue_.push(0, atom);
    });
    std::size_t unreached_goal_count = goal_.size();
    Action* const actions = actions_.data();
    RelaxedId* const ready = ready_.data();
    while (!queue_.empty()) {
        const auto [cost, atom] = queue_.pop();
        if (hmax_[atom] < cost) continue;
        if (cost == 0 && is_goal_[atom] != 0 && --unreached_goal_count == 0) return false;
        const std::span<const RelaxedId> readers = relaxed_.precondition_of[atom];
        std::size_t ready_count = 0;
        for (const RelaxedId action : readers) {
            ready[ready_count] = action;
            ready_count += --actions[action.index()].unsatisfied_count == 0 ? 1 : 0;
        }
        for (const RelaxedId action : std::span(ready, ready_count)) {
            actions[action.index()].hmax_supporter = atom;
            relax_effects(action, cost);
        }
        work_ += static_cast<Work>(15 + readers.size() + 4 * ready_count);
    }
    return true;
}

void LmCut::update_supporter(RelaxedId action) {
    AtomId hmax_supporter = actions_[action].hmax_supporter;
    RelaxedCost max_hmax = hmax_[hmax_supporter];
    for (const AtomId atom : relaxed_.conditions[action]) {
        const RelaxedCost cost = hmax_[atom];
        hmax_supporter = cost > max_hmax ? atom : hmax_supporter;
        max_hmax = std::max(max_hmax, cost);
    }
    actions_[action].hmax_supporter = hmax_supporter;
    relax_effects(action, max_hmax);
}

/// Lowers h^max after a cut has become cheaper.
void LmCut::update_hmax() {
    const Action* const actions = actions_.data();
    RelaxedId* const ready = ready_.data();
    while (!queue_.empty()) {
        const auto [cost, atom] = queue_.pop();
        if (hmax_[atom] < cost) continue;
        const std::span<const RelaxedId> readers = relaxed_.precondition_of[atom];
        std::size_t ready_count = 0;
        for (const RelaxedId action : readers) {
            ready[ready_count] = action;
            ready_count += actions[action.index()].hmax_supporter == atom ? 1 : 0;
        }
        for (const RelaxedId action : std::span(ready, ready_count)) update_supporter(action);
        work_ += static_cast<Work>(15 + readers.size() + 8 * ready_count);
    }
}

/// An atom of `condition` with h^max `max_hmax`, preferably one without a zero-cost achiever: a small goal
/// zone gives a small cut.
AtomId LmCut::select_supporter(std::span<const AtomId> condition, RelaxedCost max_hmax) const {
    AtomId chosen;
    for (const AtomId atom : condition) {
        if (hmax_[atom] != max_hmax) continue;
        if (has_free_achiever_[atom] == 0) return atom;
        if (!chosen.is_valid()) chosen = atom;
    }
    return chosen;
}

bool LmCut::has_precondition_in_goal_zone(RelaxedId action) const {
    unsigned found = 0;
    for (const AtomId atom : relaxed_.conditions[action]) found |= in_goal_zone_[atom];
    return found != 0;
}

/// Closes the goal zone under zero-cost achievers, and collects its other achievers in `cut_candidates_`.
void LmCut::compute_goal_zone(AtomId goal) {
    goal_zone_.assign(1, goal);
    in_goal_zone_[goal] = 1;
    cut_candidates_.clear();
    for (std::size_t next = 0; next < goal_zone_.size(); ++next) {
        const std::span<const RelaxedId> achievers = achievers_[goal_zone_[next]];
        for (const RelaxedId action : achievers) {
            const Action& action_data = actions_[action];
            if (action_data.unsatisfied_count != 0 || in_goal_zone_[action_data.hmax_supporter] != 0)
                continue;
            if (action_data.cost != 0) {
                cut_candidates_.push_back(action);
            } else if (!has_precondition_in_goal_zone(action)) {
                goal_zone_.push_back(
                    select_supporter(relaxed_.conditions[action], hmax_[action_data.hmax_supporter]));
                in_goal_zone_[goal_zone_.back()] = 1;
            }
        }
        work_ += static_cast<Work>(15 + 3 * achievers.size());
    }
}

/// The cut is the candidates without a precondition in the goal zone, as the first action of a plan that
/// enters the zone is one of them. Subtracts their minimum cost from each, and returns it.
RelaxedCost LmCut::extract_cut() {
    cut_.clear();
    RelaxedCost min_cost = infinite_relaxed_cost;
    for (const RelaxedId action : cut_candidates_) {
        const OpId op = relaxed_.owners[action];
        if (has_precondition_in_goal_zone(action) || std::exchange(in_cut_[op], 1) != 0) continue;
        cut_.push_back(op);
        min_cost = std::min(min_cost, actions_[action].cost);
    }
    assert(!cut_.empty() && min_cost > 0);
    for (const AtomId atom : goal_zone_) in_goal_zone_[atom] = 0;

    queue_.clear();
    for (const OpId op : cut_) {
        in_cut_[op] = 0;
        for_each_action(op, [&](RelaxedId action) {
            actions_[action].cost -= min_cost;
            if (actions_[action].unsatisfied_count == 0) update_supporter(action);
        });
    }
    work_ += static_cast<Work>(30 + goal_.size() + 4 * cut_candidates_.size() + 10 * cut_.size());
    return min_cost;
}

}  // namespace plansat
