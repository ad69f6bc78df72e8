// An explanation as JSON. A list that may be truncated is an object with `count` and `items`.

#include "explain/explanation.hpp"
#include "explain/json_conversion.hpp"
#include "explain/messages.hpp"

namespace plansat::explanation {
namespace {

template <class T, class Convert>
Json convert_list(const TruncatedList<T>& list, const Convert& convert) {
    Json items = Json::array();
    for (const T& item : list.items) items.emplace_back(convert(item));
    return {{"count", list.count}, {"items", std::move(items)}};
}

Json convert_names(const NameList& list) { return convert_list(list, std::identity()); }

Json convert_entry(const Entry& entry) {
    Json json{{"name", entry.name}};
    for (const auto& [label, values] : entry.fields) json[std::string(label)] = values;
    return json;
}

Json convert_model(const ModelView& view) {
    return {{"propositions", convert_names(view.propositions)},
            {"derived", convert_names(view.derived)},
            {"operators", convert_list(view.operators, convert_entry)},
            {"rules", convert_names(view.axioms)},
            {"init", convert_names(view.initial)},
            {"goal", convert_names(view.goal)},
            {"proposition_mutexes", convert_list(view.proposition_mutexes, convert_names)},
            {"operator_mutexes", convert_list(view.operator_mutexes, convert_names)}};
}

Json convert_constraints(const Formula& formula, const TruncatedList<Implication>& list) {
    return convert_list(list,
                        [&](const Implication& item) { return format_constraint(formula, item, SIZE_MAX); });
}

Json convert_graph(const Task& task, const GraphView& view) {
    const auto facts = [&](std::pair<FactId, FactId> pair) {
        return std::array{task.get_text(pair.first), task.get_text(pair.second)};
    };
    const auto operators = [&](std::pair<OpId, OpId> pair) {
        return std::array{format_operator(task, pair.first), format_operator(task, pair.second)};
    };
    Json json{{"layers", Json::array()}, {"levelled_off", view.levelled_off}};
    if (view.goal_layer) json["goal_layer"] = *view.goal_layer;
    for (const GraphLayer& layer : view.layers) {
        json["layers"].push_back({{"propositions", layer.facts.size()},
                                  {"operators", layer.operators.size()},
                                  {"proposition_mutexes", convert_list(layer.fact_mutexes, facts)},
                                  {"interfering", convert_list(layer.interfering, operators)},
                                  {"competing", convert_list(layer.competing, operators)}});
    }
    return json;
}

Json convert_relaxation(const Task& task, const RelaxedView& view) {
    Json json;
    if (view.plan) {
        json["plan"] = Json::array();
        for (const OpId op : *view.plan) json["plan"].push_back(task.get_text(op));
    }
    for (const Estimate& item : view.estimates) {
        json["heuristics"][std::string(item.heuristic->name)] =
            item.value ? Json::parse(format_cost(*item.value, task.cost_decimals)) : Json();
    }
    return json;
}

Json convert_causal_links(const Task& task, const std::vector<CausalLink>& causal_links) {
    Json list = Json::array();
    for (const CausalLink& link : causal_links) {
        Json json{{"gives", format_literal(task, link.produced)},
                  {"needed_for", format_literal(task, link.required)}};
        json["to"] = link.action ? Json(*link.action) : Json("goal");
        list.push_back(std::move(json));
    }
    return list;
}

void add_trace(const Task& task, const ExecutionTrace& trace, Json& json) {
    for (const State& state : trace.states) {
        Json& names = json["states"].emplace_back(Json::array());
        state.for_each_true([&](FactId fact) {
            if (task.facts[fact].kind != FactKind::Auxiliary) names.push_back(task.get_text(fact));
        });
    }
    for (const std::vector<CausalLink>& causal_links : trace.causal_links)
        json["serves"].push_back(convert_causal_links(task, causal_links));
    if (!trace.failure) return;
    json["failed_step"] = trace.failure->step;
    json["bogus_plan"] = Json::array();
    for (std::size_t i = 0; i < trace.plan.ops.size(); ++i) {
        json["bogus_plan"].push_back(
            {{"step", trace.plan.steps[i]}, {"action", task.get_text(trace.plan.ops[i])}});
    }
}

void add_analysis(const Explanation& explanation, const HorizonAnalysis& analysis, Json& json) {
    if (!analysis.plan)
        json["reason"] = explanation.unsolvability_reason && !analysis.trace
                             ? *explanation.unsolvability_reason
                             : format_reason(explanation.task, analysis);
    if (analysis.result == SatResult::Unsat) json["plans"] = 0;
    if (const std::optional<Refutation>& refutation = analysis.refutation) {
        Json families = Json::array();
        for (const Family family : refutation->families)
            families.push_back(get_choice_name(family_choices, family));
        json["refutation"] = {{"goals", format_literals(explanation.task, refutation->goals)},
                              {"goals_minimal", refutation->goals_minimal},
                              {"families", std::move(families)},
                              {"families_minimal", refutation->families_minimal}};
    }
    if (analysis.count) {
        json["plans"] = analysis.count->plans;
        if (explanation.options.is_weakened()) json["bogus_plans"] = analysis.count->spurious;
        json["plans_complete"] = analysis.count->complete;
        json["plans_cap"] = PlanCount::max_count;
    }
    if (analysis.trace) add_trace(explanation.task, *analysis.trace, json);
    if (analysis.is_spurious())
        json["violated"] = convert_constraints(explanation.get_formula(), analysis.violated);
}

}  // namespace

void add_json(const Explanation& explanation, Json& json) {
    json["horizon"] = explanation.horizon;
    json.update(convert_statistics(explanation.statistics));
    if (explanation.options.drop) json["drop"] = get_choice_name(family_choices, *explanation.options.drop);
    if (explanation.options.as_written) json["as_written"] = true;
    if (explanation.analysis) add_analysis(explanation, *explanation.analysis, json);
    if (explanation.model) json["model"] = convert_model(*explanation.model);
    if (explanation.listing) {
        json["constraints"] = Json::object();
        for (const auto& [family, list] : explanation.listing->families) {
            Json& entry = json["constraints"][std::string(get_choice_name(family_choices, family))];
            entry = convert_constraints(explanation.get_formula(), list);
            if (!explanation.options.filter.step && !explanation.options.filter.name)
                entry["count"] = explanation.statistics.families.at(family);
        }
    }
    if (explanation.sizes) {
        json["sizes"] = Json::array();
        for (const FormulaStatistics& statistics : *explanation.sizes)
            json["sizes"].push_back(convert_statistics(statistics));
    }
    if (explanation.graph) json["graph"] = convert_graph(explanation.task, *explanation.graph);
    if (explanation.sas) {
        json["task"]["variables"] = explanation.sas->variables.count;
        json["sas"] = {{"variables", convert_list(explanation.sas->variables, convert_entry)},
                       {"product", explanation.sas->product},
                       {"reachable_states", explanation.states.states},
                       {"reachable_complete", explanation.states.complete},
                       {"operators", convert_list(explanation.sas->operators, convert_entry)}};
    }
    if (explanation.relaxation)
        json["relaxation"] = convert_relaxation(explanation.task, *explanation.relaxation);
    if (!explanation.notes.empty()) json["notes"] = explanation.notes;
}

}  // namespace plansat::explanation
