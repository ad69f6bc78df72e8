#include "analysis/reasonable_orderings.hpp"

#include <optional>

#include "util/context.hpp"

namespace plansat {
namespace {

class ReasonableOrderingFinder {
public:
    ReasonableOrderingFinder(const RelaxedTask& relaxed, const JaggedArray<AtomId, RelaxedId>& achievers,
                             const Landmarks& landmarks)
        : relaxed_(relaxed),
          task_(relaxed.task),
          achievers_(achievers),
          landmarks_(landmarks),
          landmark_ids_(task_.get_literal_count()),
          deleted_marks_(landmarks.literals.size()),
          predecessor_marks_(landmarks.literals.size()) {
        for (const LandmarkId id : landmarks.literals.get_ids()) landmark_ids_[landmarks.literals[id]] = id;
        groups_by_fact_ = JaggedArray<FactId, GroupId>::group_by(task_.facts.size(), [&](const auto& emit) {
            for (const GroupId group : task_.mutex_groups.get_ids()) {
                for (const FactId fact : task_.mutex_groups[group]) emit(fact, group);
            }
        });
        for (const GroupId group : task_.mutex_groups.get_ids()) {
            for (const FactId fact : task_.mutex_groups[group]) {
                if (landmark_ids_[make_positive(fact)].is_valid()) group_landmarks_.push(fact);
            }
            group_landmarks_.finish_row();
        }
        necessary_successors_ =
            JaggedArray<LandmarkId, LandmarkId>::group_by(deleted_marks_.size(), [&](const auto& emit) {
                for (const LandmarkId id : landmarks.literals.get_ids()) {
                    for (const LandmarkId predecessor : landmarks.necessary[id]) emit(predecessor, id);
                }
            });
    }

    /// The landmarks that are reasonably ordered after `first`.
    std::vector<LandmarkId> find_successors(LandmarkId first) {
        first_ = first;
        deleted_landmarks_.clear();
        deleted_marks_[first] = first;
        for (const LandmarkId id : landmarks_.natural[first]) predecessor_marks_[id] = first;
        work_ += static_cast<Work>(landmarks_.natural[first].size());
        mark_mutex_landmarks(landmarks_.literals[first]);
        for (const Literal literal : compute_shared_effects(landmarks_.literals[first]))
            mark_mutex_landmarks(literal);
        std::erase_if(deleted_landmarks_, [&](LandmarkId id) { return !is_needed_later(id); });
        return deleted_landmarks_;
    }

    Work get_work() const { return work_; }

private:
    void mark_deleted(Literal literal) {
        const LandmarkId id = landmark_ids_[literal];
        if (id.is_valid() && std::exchange(deleted_marks_[id], first_) != first_)
            deleted_landmarks_.push_back(id);
    }

    void mark_mutex_landmarks(Literal literal) {
        mark_deleted(~literal);
        if (!literal.is_positive()) return;
        for (const GroupId group : groups_by_fact_[literal.get_fact()]) {
            work_ += 3 * static_cast<Work>(group_landmarks_[group].size());
            for (const FactId other : group_landmarks_[group]) {
                if (other != literal.get_fact()) mark_deleted(make_positive(other));
            }
        }
    }

    std::vector<Literal> compute_shared_effects(Literal literal) {
        std::optional<std::vector<Literal>> shared;
        for (const RelaxedId action : achievers_[RelaxedTask::get_atom(literal)]) {
            if (!relaxed_.owners[action].is_valid()) return {};
            const std::span<const Literal> effects = task_.effects[relaxed_.owners[action]];
            work_ += 5 * static_cast<Work>(effects.size());
            if (!shared) shared.emplace(std::from_range, effects);
            std::erase_if(*shared,
                          [&](Literal effect) { return !std::ranges::binary_search(effects, effect); });
        }
        return shared.value_or(std::vector<Literal>());
    }

    /// Whether `id` is a goal, or a necessary predecessor of a landmark that is naturally ordered after
    /// `first_`.
    bool is_needed_later(LandmarkId id) {
        if (landmarks_.is_goal[id] != 0) return true;
        if (predecessor_marks_[id] == first_) return false;
        return std::ranges::any_of(necessary_successors_[id], [&](LandmarkId successor) {
            const std::span<const LandmarkId> predecessors = landmarks_.natural[successor];
            work_ += 5 + static_cast<Work>(predecessors.size() / 2);
            return std::ranges::contains(predecessors, first_);
        });
    }

    const RelaxedTask& relaxed_;
    const Task& task_;
    const JaggedArray<AtomId, RelaxedId>& achievers_;
    const Landmarks& landmarks_;
    IdVector<Literal, LandmarkId> landmark_ids_;
    JaggedArray<FactId, GroupId> groups_by_fact_;
    JaggedArray<GroupId, FactId> group_landmarks_;  ///< the members that are landmarks
    JaggedArray<LandmarkId, LandmarkId> necessary_successors_;
    LandmarkId first_;
    IdVector<LandmarkId, LandmarkId> deleted_marks_;      ///< marked with `first_`
    IdVector<LandmarkId, LandmarkId> predecessor_marks_;  ///< marked with `first_`
    std::vector<LandmarkId> deleted_landmarks_;
    Work work_ = 0;
};

}  // namespace

JaggedArray<LandmarkId, LandmarkId> compute_reasonable_orderings(
    const RelaxedTask& relaxed, const JaggedArray<AtomId, RelaxedId>& achievers, const State& state,
    const Landmarks& landmarks, Work budget, Work& work) {
    ReasonableOrderingFinder finder(relaxed, achievers, landmarks);
    IdVector<LandmarkId, std::vector<LandmarkId>> successors(landmarks.literals.size());
    for (const LandmarkId id : successors.get_ids()) {
        // A goal that is true in `state` may have to be deleted for an earlier one, so it keeps its
        // successors.
        const Work work_before = finder.get_work();
        if (landmarks.is_goal[id] != 0 || !state.holds(landmarks.literals[id]))
            successors[id] = finder.find_successors(id);
        check_limits(50 + finder.get_work() - work_before);
        if (finder.get_work() <= budget) continue;
        // Orderings that are too many to compute are also too many to check in every state.
        for (std::vector<LandmarkId>& row : successors) row.clear();
        break;
    }
    work += finder.get_work();
    return JaggedArray<LandmarkId, LandmarkId>::group_by(successors.size(), [&](const auto& emit) {
        for (const LandmarkId first : successors.get_ids()) {
            for (const LandmarkId second : successors[first]) emit(second, first);
        }
    });
}

}  // namespace plansat
