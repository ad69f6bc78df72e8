#include "sat/goal_agenda.hpp"

#include <algorithm>

namespace plansat {

GoalAgenda::GoalAgenda(const Task& task, const Landmarks& landmarks) {
    // A depth-first search lists each goal after its predecessors. An edge that closes a cycle is dropped.
    IdVector<Literal, GoalId> goal_ids(task.get_literal_count());
    Bitset seen(landmarks.literals.size());
    std::vector<std::pair<LandmarkId, std::size_t>> stack;
    const auto visit_landmark = [&](LandmarkId landmark) {
        if (landmarks.is_goal[landmark] != 0 && !seen.test(landmark.index())) stack.emplace_back(landmark, 0);
        seen.set(landmark.index());
    };
    for (const LandmarkId root : landmarks.literals.get_ids()) {
        for (visit_landmark(root); !stack.empty();) {
            const LandmarkId goal = stack.back().first;
            const std::span<const LandmarkId> predecessors = landmarks.reasonable[goal];
            if (stack.back().second < predecessors.size()) {
                visit_landmark(predecessors[stack.back().second++]);
                continue;
            }
            for (const LandmarkId predecessor : predecessors) {
                if (const GoalId id = goal_ids[landmarks.literals[predecessor]]; id.is_valid())
                    predecessors_.push(id);
            }
            predecessors_.finish_row();
            goal_ids[landmarks.literals[goal]] = goals_.add(landmarks.literals[goal]);
            stack.pop_back();
        }
    }
    for (const Literal goal : task.goal) {
        if (goal_ids[goal].is_valid()) continue;
        goals_.add(goal);
        predecessors_.finish_row();
    }
}

GoalAgenda::Frontier GoalAgenda::compute_frontier(const State& state) const {
    Frontier result;
    Bitset is_achieved(goals_.size());
    for (const GoalId goal : goals_.get_ids()) {
        if (!std::ranges::all_of(predecessors_[goal],
                                 [&](GoalId predecessor) { return is_achieved.test(predecessor.index()); }))
            continue;
        is_achieved.set(goal.index(), state.holds(goals_[goal]));
        (is_achieved.test(goal.index()) ? result.achieved : result.open).push_back(goals_[goal]);
    }
    return result;
}

}  // namespace plansat
