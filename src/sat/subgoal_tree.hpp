// The search tree of subgoal search, and the selection of the node to expand.
//
// No single ranking suits every task, so four alternate: fewest remaining goals, shortest relaxed plan,
// novelty (Lipovetzky and Geffner 2017), and a random type (Xie, Müller, Holte and Imai 2014). Each attempt
// from a node lowers its priority, so the search leaves dead ends that the relaxation does not detect.
#pragma once

#include <array>
#include <queue>

#include "search/type_based_open_list.hpp"
#include "task/task.hpp"
#include "util/hash.hpp"
#include "util/random.hpp"

namespace plansat {

using SubgoalNodeId = Id<struct SubgoalNodeTag>;

struct SubgoalNode {
    State state;
    SubgoalNodeId parent;
    std::vector<OpId> segment;  ///< leads from the parent's state to `state`
    int remaining_goal_count = 0;
    int relaxed_plan_length = 0;
    int attempt_count = 0;
};

class SubgoalTree {
public:
    /// Records `state` for duplicate detection, and returns whether it is new. Only its hash is stored: a
    /// collision loses a state, and subgoal search is incomplete anyway.
    bool insert_if_new(const State& state);
    SubgoalNodeId add_node(SubgoalNode node);
    /// Requires at least one node.
    SubgoalNodeId select_node(RandomNumberGenerator& random);

    SubgoalNode& operator[](SubgoalNodeId id) { return nodes_[id]; }
    /// Whether `fact` holds in a node with `remaining_goal_count` remaining goals. Such a node must exist.
    bool has_seen_fact(int remaining_goal_count, FactId fact) const {
        return seen_facts_.at(remaining_goal_count).holds(fact);
    }
    std::vector<OpId> extract_path(SubgoalNodeId id) const;

private:
    enum Ranking : std::uint8_t { ByGoals, ByRelaxedPlan, ByNovelty, RankingCount };
    using Entry = std::pair<std::int64_t, SubgoalNodeId>;

    Entry make_entry(Ranking ranking, SubgoalNodeId id) const;

    IdVector<SubgoalNodeId, SubgoalNode> nodes_;
    HashSet<std::size_t> state_hashes_;
    HashMap<int, State> seen_facts_;
    std::array<std::priority_queue<Entry, std::vector<Entry>, std::greater<>>, RankingCount> queues_;
    TypeBasedOpenList<std::pair<int, int>, SubgoalNodeId> type_based_list_;
    unsigned selection_count_ = 0;
};

}  // namespace plansat
