// The two ways in which subgoal search selects the literals that its next formula must reach.
//
// In both, `exploration` must hold the relaxed costs of the node's state.
#pragma once

#include <vector>

#include "analysis/relaxed_exploration.hpp"
#include "sat/goal_agenda.hpp"
#include "sat/subgoal_tree.hpp"
#include "task/simulator.hpp"
#include "util/random.hpp"

namespace plansat {

/// The cost of one goal in `GoalAgenda::compute_frontier`.
inline constexpr Work work_per_scanned_goal = 40;

/// For the first attempt from a node: the achieved goals, and a batch of the cheapest open ones.
class GreedySubgoalSelector {
public:
    explicit GreedySubgoalSelector(const RelaxedTask& relaxed);

    std::vector<Literal> select_subgoal(const State& state, GoalAgenda::Frontier frontier,
                                        RelaxedExploration& exploration);
    /// Adapts the batch size after the subgoal was reached at a cost of `subset_work`.
    void record_success(Work subset_work);
    void record_failure() { batch_size_ = 1; }
    /// Raises the priority of the goals that `exploration` has found unreachable.
    void record_dead_end(const RelaxedExploration& exploration);

private:
    const Task& task_;
    Simulator simulator_;
    IdVector<Literal, int> dead_end_counts_;  ///< by goal: the dead ends in which it was unreachable
    std::size_t max_regular_batch_size_;
    std::size_t batch_size_ = 1;
};

/// For later attempts: a random open goal, a precondition in the relaxed plan, or a fact of low relaxed cost.
class RandomSubgoalSelector {
public:
    /// All arguments must outlive it.
    RandomSubgoalSelector(const Task& task, const SubgoalTree& tree, RandomNumberGenerator& random)
        : task_(task), tree_(tree), random_(random) {}

    /// The achieved goals and one open goal.
    std::vector<Literal> select_open_goal(GoalAgenda::Frontier frontier);
    /// As `select_open_goal`, or one literal that is false in `node`, with or without the achieved goals.
    std::vector<Literal> select_subgoal(const SubgoalNode& node, GoalAgenda::Frontier frontier,
                                        RelaxedExploration& exploration);

    Work get_work() const { return work_; }

private:
    bool draw_event(std::size_t percent) { return random_.draw_index(100) < percent; }
    std::vector<Literal> list_nearby_facts(const RelaxedExploration& exploration);
    Literal draw_candidate(const SubgoalNode& node, const std::vector<Literal>& candidates);

    const Task& task_;
    const SubgoalTree& tree_;
    RandomNumberGenerator& random_;
    Work work_ = 0;
};

}  // namespace plansat
