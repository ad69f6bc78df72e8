#include "cli/result_report.hpp"

#include <nlohmann/json.hpp>

#include "cli/process_limits.hpp"
#include "cli/text.hpp"

namespace plansat::cli {
namespace {

std::string_view get_result_name(SatResult result) {
    return result == SatResult::Sat ? "sat" : result == SatResult::Unsat ? "unsat" : "unknown";
}

std::vector<std::vector<std::string>> group_by_step(const Plan& plan) {
    std::vector<std::vector<std::string>> steps;
    for (std::size_t i = 0; i < plan.steps.size(); ++i) {
        if (i == 0 || plan.steps[i] != plan.steps[i - 1]) steps.emplace_back();
        steps.back().push_back(plan.actions[i]);
    }
    return steps;
}

std::string summarize_plan(const Plan& plan, Proven proven) {
    std::string text =
        std::format("Plan length: {} step(s).\nPlan cost: {}\n", plan.actions.size(), plan.exact_cost);
    if (!plan.steps.empty()) text += std::format("Parallel steps: {}\n", group_by_step(plan).size());
    const std::vector<std::string> names = list_proven_names(proven);
    return text + std::format("Proven minimal: {}\n", names.empty() ? "nothing" : join_words(names, ", "));
}

std::string summarize_enumeration(Enumeration enumeration) {
    return std::format("Plans: {}\nEnumeration: {}\n", enumeration.plan_count,
                       enumeration.is_complete ? "complete" : "incomplete; there may be more plans");
}

std::string summarize_cross_check(const CrossCheck& check) {
    if (!check.is_sat_finished || !check.is_search_finished) {
        const std::string_view side = check.is_sat_finished      ? "the search"
                                      : check.is_search_finished ? "SAT"
                                                                 : "SAT and the search";
        return std::format("Cross-check: nothing was compared, since {} did not finish.\n", side);
    }
    if (!check.shortest_length) return "Cross-check: passed; neither SAT nor the search finds a plan.\n";
    return std::format("Cross-check: passed; the search's shortest plan has {} action(s).\n",
                       *check.shortest_length);
}

std::string summarize_resources(const SolveResult& result, Seconds total_time) {
    std::vector<std::string> phases;
    phases.reserve(result.phase_times.size());
    for (const auto& [name, time] : result.phase_times)
        phases.push_back(std::format("{} {:.3f}s", name, time.count()));
    const ResourceUsage usage = get_resource_usage();
    return std::format("Time by phase: {}\nCPU time: {:.2f}s\nPeak memory: {} KB\nTotal time: {:.2f}s\n",
                       join_words(phases, ", "), usage.cpu_time.count(), usage.peak_memory_bytes / 1024,
                       total_time.count());
}

std::string summarize_result(const SolveResult& result, Seconds total_time) {
    const auto get_sentence = [](Status status) {
        return std::format("{}\n", get_status_info(to_command_status(status)).sentence);
    };
    std::string text;
    if (result.stop_reason && result.stop_reason != result.status) text += get_sentence(*result.stop_reason);
    text += get_sentence(result.status);
    if (!result.reason.empty()) text += std::format("Reason: {}\n", result.reason);
    if (result.enumeration) {
        text += summarize_enumeration(*result.enumeration);
    } else if (result.plan) {
        text += summarize_plan(*result.plan, result.proven);
    }
    if (result.cheapest_within_steps)
        text += std::format("The plan is cheapest within {} step(s).\n", *result.cheapest_within_steps);
    if (!result.engine.empty()) text += std::format("Engine: {}\n", result.engine);
    if (!result.encoding.empty()) text += std::format("Encoding: {}\n", result.encoding);
    if (const std::optional<SearchStatistics>& statistics = result.search_statistics) {
        if (statistics->initial_heuristic_value)
            text += std::format("Initial heuristic value: {}\n", *statistics->initial_heuristic_value);
        text += std::format("Expanded {} state(s).\nEvaluated {} state(s).\nGenerated {} state(s).\n",
                            statistics->expanded, statistics->evaluated, statistics->generated);
    }
    if (result.cross_check) text += summarize_cross_check(*result.cross_check);
    return text + summarize_resources(result, total_time);
}

void add_plan(const Plan& plan, Proven proven, Json& json) {
    json.update(convert_plan(plan));
    if (plan.actions.empty() && proven.steps) json["steps"] = Json::array();
    json["proven"] = list_proven_names(proven);
}

}  // namespace

Json convert_plan(const Plan& plan) {
    Json json;
    json["plan"] = plan.actions;
    json["length"] = plan.actions.size();
    json["cost"] = make_exact_number(plan.exact_cost);
    if (!plan.steps.empty()) json["steps"] = group_by_step(plan);
    return json;
}

std::vector<std::string> list_proven_names(Proven proven) {
    std::vector<std::string> names;
    if (proven.steps) names.emplace_back("steps");
    if (proven.length) names.emplace_back("length");
    if (proven.cost) names.emplace_back("cost");
    return names;
}

std::string format_horizon(const HorizonReport& report) {
    const std::string prefix = std::format("Horizon {}: {}", report.horizon, get_result_name(report.result));
    if (report.is_below_lower_bound) return prefix + " (below the lower bound)\n";
    return std::format("{} ({} variables, {} clauses, {:.3f}s)\n", prefix, report.variable_count,
                       report.clause_count, report.time.count());
}

void add_result(const SolveResult& result, Json& json) {
    if (result.plan) add_plan(*result.plan, result.proven, json);
    if (result.cheapest_within_steps) json["cheapest_within_steps"] = *result.cheapest_within_steps;
    if (const std::optional<Enumeration>& enumeration = result.enumeration) {
        if (enumeration->plan_count == 0) json["plans"] = Json::array();  // otherwise they were streamed
        json["plan_count"] = enumeration->plan_count;
        json["complete"] = enumeration->is_complete;
    }
    if (!result.engine.empty()) json["engine"] = result.engine;
    if (!result.encoding.empty()) json["encoding"] = result.encoding;
    for (const HorizonReport& report : result.horizons) {
        json["horizons"].push_back({{"horizon", report.horizon},
                                    {"result", get_result_name(report.result)},
                                    {"variables", report.variable_count},
                                    {"clauses", report.clause_count},
                                    {"seconds", report.time.count()}});
    }
    if (const std::optional<SearchStatistics>& statistics = result.search_statistics) {
        json["expanded"] = statistics->expanded;
        json["evaluated"] = statistics->evaluated;
        json["generated"] = statistics->generated;
        if (statistics->initial_heuristic_value)
            json["initial_h"] = make_exact_number(*statistics->initial_heuristic_value);
    }
    if (const std::optional<CrossCheck>& check = result.cross_check) {
        json["cross_check"]["compared"] = check->is_sat_finished && check->is_search_finished;
        if (check->shortest_length) json["cross_check"]["shortest_length"] = *check->shortest_length;
    }
    if (!result.reason.empty()) json["reason"] = result.reason;
}

Report make_result_report(const Run& run, SolveResult result, bool show_steps) {
    result.phase_times.front().time += run.get_reading_time();
    const Seconds total_time = run.get_elapsed();
    return {.status = to_command_status(result.status),
            .text = result.plan && !result.enumeration ? format_plan(*result.plan, show_steps) : "",
            .summary = summarize_result(result, total_time),
            .add_json = [result = std::move(result), total_time](Json& json) {
                add_result(result, json);
                for (const auto& [name, time] : result.phase_times)
                    json["seconds"][std::string(name)] = time.count();
                json["seconds"]["total"] = total_time.count();
            }};
}

}  // namespace plansat::cli
