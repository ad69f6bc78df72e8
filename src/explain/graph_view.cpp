#include "explain/graph_view.hpp"

#include "analysis/planning_graph.hpp"
#include "util/context.hpp"

namespace plansat::explanation {
namespace {

/// Comparing this many pairs of facts and of operators takes about half a second.
constexpr std::size_t max_graph_pairs = 10'000'000;

template <class T, class Visit>
void for_each_pair(const std::vector<T>& items, const Visit& visit) {
    for (auto a = items.begin(); a != items.end(); ++a) {
        check_limits(20 * (items.end() - a));
        for (auto b = a + 1; b != items.end(); ++b) visit(*a, *b);
    }
}

GraphLayer build_layer_view(const Task& task, const PlanningGraph& graph, const PlanningGraph::Layer& layer,
                            std::size_t limit) {
    GraphLayer view;
    for (const FactId fact : task.facts.get_ids()) {
        if (layer.contains(fact)) view.facts.push_back(fact);
    }
    view.operators = layer.operators;
    for_each_pair(view.facts, [&](FactId a, FactId b) {
        if (layer.are_mutex(a, b)) view.fact_mutexes.add({a, b}, limit);
    });
    for_each_pair(view.operators, [&](OpId a, OpId b) {
        if (graph.are_interfering(a, b)) {
            view.interfering.add({a, b}, limit);
        } else if (graph.have_competing_needs(layer, a, b)) {
            view.competing.add({a, b}, limit);
        }
    });
    return view;
}

std::size_t count_pairs(std::size_t count) { return count * count / 2; }

}  // namespace

GraphView build_graph_view(const Task& task, std::size_t limit) {
    GraphView view;
    if (count_pairs(task.facts.size()) > max_graph_pairs) return view;
    PlanningGraph graph(task);
    std::size_t pairs = 0;
    for (int time = 0; !view.levelled_off; ++time) {
        const PlanningGraph::Layer& layer = graph.get_layer(time);
        pairs += count_pairs(task.facts.size()) + count_pairs(layer.operators.size()) + task.operators.size();
        if (pairs > max_graph_pairs) break;
        view.layers.push_back(build_layer_view(task, graph, layer, limit));
        if (!view.goal_layer && layer.admits(task.goal)) view.goal_layer = time;
        view.levelled_off = graph.has_levelled_off(time);
    }
    return view;
}

}  // namespace plansat::explanation
