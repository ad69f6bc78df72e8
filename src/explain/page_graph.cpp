// The planning graph, as the page draws it.

#include "explain/json_conversion.hpp"
#include "explain/messages.hpp"

namespace plansat::explanation {
namespace {

// Past these, a drawing is of no use to a reader and slow in a browser.
constexpr std::size_t max_drawn_rows = 160;
constexpr std::size_t max_drawn_layers = 24;
constexpr std::size_t max_drawn_mutexes = 60'000;

template <class T>
Json convert_indices(const std::vector<T>& ids) {
    Json json = Json::array();
    for (const T id : ids) json.push_back(id.index());
    return json;
}

template <class T>
Json convert_indices(const TruncatedList<std::pair<T, T>>& pairs) {
    Json json = Json::array();
    for (const auto& [a, b] : pairs.items) json.push_back(std::array{a.index(), b.index()});
    return json;
}

Json convert_operator(const Task& task, OpId op) {
    std::vector<FactId> preconditions;
    std::vector<FactId> adds;
    const auto keep_positive = [](Literal literal, std::vector<FactId>& list) {
        if (literal.is_positive()) list.push_back(literal.get_fact());
    };
    for (const Literal precondition : task.preconditions[op]) keep_positive(precondition, preconditions);
    for (const Literal effect : task.effects[op]) keep_positive(effect, adds);
    for (const EffectId effect : task.get_conditional_effects(op))
        keep_positive(task.conditional_effects[effect].result, adds);
    return {{"name", format_operator(task, op)},
            {"preconditions", convert_indices(preconditions)},
            {"adds", convert_indices(adds)}};
}

}  // namespace

Json build_page_graph(const Task& task) {
    if (std::max(task.facts.size(), task.operators.size()) > max_drawn_rows) return nullptr;
    const GraphView view = build_graph_view(task, SIZE_MAX);
    Json json{{"summary", format_graph_summary(view)},
              {"facts", Json::array()},
              {"operators", Json::array()},
              {"layers", Json::array()}};
    for (const FactId fact : task.facts.get_ids()) {
        json["facts"].push_back({{"name", task.get_text(fact)},
                                 {"goal", std::ranges::binary_search(task.goal, make_positive(fact))}});
    }
    for (const OpId op : task.operators.get_ids()) json["operators"].push_back(convert_operator(task, op));
    std::size_t mutexes = 0;
    for (const GraphLayer& layer : view.layers) {
        mutexes += layer.fact_mutexes.count + layer.interfering.count + layer.competing.count;
        if (mutexes > max_drawn_mutexes || json["layers"].size() == max_drawn_layers) break;
        json["layers"].push_back({{"facts", convert_indices(layer.facts)},
                                  {"operators", convert_indices(layer.operators)},
                                  {"exclusive", convert_indices(layer.fact_mutexes)},
                                  {"interfering", convert_indices(layer.interfering)},
                                  {"competing", convert_indices(layer.competing)}});
    }
    json["hiddenLayers"] = view.layers.size() - json["layers"].size();
    return json;
}

}  // namespace plansat::explanation
