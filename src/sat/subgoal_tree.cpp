#include "sat/subgoal_tree.hpp"

#include <algorithm>
#include <cassert>
#include <ranges>

namespace plansat {
namespace {

// In the rankings, one remaining goal equals this many operators of the relaxed plan, or this many attempts.
constexpr std::int64_t operators_per_goal = 100;
constexpr std::int64_t attempts_per_goal = 4;

}  // namespace

bool SubgoalTree::insert_if_new(const State& state) {
    return state_hashes_.insert(boost::hash_range(state.get_words().begin(), state.get_words().end())).second;
}

SubgoalNodeId SubgoalTree::add_node(SubgoalNode node) {
    assert(node.parent.is_valid() != nodes_.empty());
    const auto [seen_facts, is_first] = seen_facts_.try_emplace(node.remaining_goal_count, node.state);
    bool is_novel = is_first;
    for (std::size_t i = 0; i < node.state.get_words().size(); ++i) {
        is_novel = is_novel || (node.state.get_words()[i] & ~seen_facts->second.get_words()[i]) != 0;
        seen_facts->second.get_words()[i] |= node.state.get_words()[i];
    }
    const std::pair type(node.remaining_goal_count, node.relaxed_plan_length);
    const SubgoalNodeId id = nodes_.add(std::move(node));
    type_based_list_.insert(type, id);
    for (const Ranking ranking : {ByGoals, ByRelaxedPlan, ByNovelty}) {
        if (is_novel || ranking != ByNovelty) queues_.at(ranking).push(make_entry(ranking, id));
    }
    return id;
}

SubgoalTree::Entry SubgoalTree::make_entry(Ranking ranking, SubgoalNodeId id) const {
    const SubgoalNode& node = nodes_[id];
    const std::int64_t distance = node.remaining_goal_count * operators_per_goal + node.relaxed_plan_length;
    if (ranking == ByGoals)
        return {distance + node.attempt_count * operators_per_goal / attempts_per_goal, id};
    if (ranking == ByRelaxedPlan) return {node.relaxed_plan_length + node.attempt_count, id};
    // Every novel node gets `attempts_per_goal` attempts before any gets more.
    return {((node.attempt_count / attempts_per_goal) << 40) + distance, id};
}

SubgoalNodeId SubgoalTree::select_node(RandomNumberGenerator& random) {
    assert(!nodes_.empty());
    const auto ranking = static_cast<Ranking>(selection_count_++ % (RankingCount + 1));
    if (ranking == RankingCount || queues_.at(ranking).empty()) return type_based_list_.draw_entry(random);
    // A key is outdated if the node has had attempts since its insertion.
    for (auto& queue = queues_.at(ranking);;) {
        const Entry current = make_entry(ranking, queue.top().second);
        if (current == queue.top()) return current.second;
        queue.pop();
        queue.push(current);
    }
}

std::vector<OpId> SubgoalTree::extract_path(SubgoalNodeId id) const {
    std::vector<OpId> ops;
    for (; id.is_valid(); id = nodes_[id].parent) ops.append_range(std::views::reverse(nodes_[id].segment));
    std::ranges::reverse(ops);
    return ops;
}

}  // namespace plansat
