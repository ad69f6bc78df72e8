#include "explain/explanation.hpp"

#include <format>

#include "diagnosis/unsolvability.hpp"
#include "util/exception.hpp"
#include "util/text.hpp"

namespace plansat::explanation {
namespace {

/// The default horizon of an unsolvable task: small, but with consecutive steps.
constexpr int unsolvable_horizon = 3;
/// If a weakened formula's first models are valid plans, this many further horizons are searched for a
/// spurious one.
constexpr int spurious_lookahead = 3;

std::optional<std::string> prove_unsolvable(const Input& input, const Task& task, const StateCount& count) {
    std::optional<std::string> reason =
        detect_trivial_unsolvability(task, input.lifted ? &*input.lifted : nullptr);
    if (reason || !count.complete || count.is_goal_reached) return reason;
    return std::format("the goal holds in no reachable state ({} searched)",
                       format_count(count.states, "state"));
}

}  // namespace

Explanation::Explanation(const Input& source_input, const Task& ground_task, Options requested_options)
    : input(source_input),
      task(ground_task),
      options(std::move(requested_options)),
      states(count_states(ground_task)) {
    unsolvability_reason = prove_unsolvable(input, task, states);
    choose_encoding();
    analyzer = std::make_unique<HorizonAnalyzer>(
        input, task,
        FormulaOptions{.encoding = options.encoding, .drop = options.drop, .as_written = options.as_written});
    choose_horizon();
    if (options.filter.step > horizon) {
        throw Exception(ErrorKind::Usage,
                        std::format("--step: {} lies past the horizon, {}", *options.filter.step, horizon));
    }
    statistics = compute_statistics(analyzer->get_formula(), horizon);
    build_views();
}

void Explanation::choose_encoding() {
    if (is_within_size_limit(task, options.encoding, options.as_written)) return;
    const std::string problem = std::format(
        "{} writes a constraint for each exclusive pair, and this task has too many", options.encoding->name);
    if (options.as_written)
        throw Exception(ErrorKind::Input, problem + "; without --as-written, forall is shown");
    notes.push_back(problem + ". This is forall, which has plans at the same horizons.");
    options.encoding = &forall_encoding;
}

void Explanation::choose_horizon() {
    if (options.horizon || (unsolvability_reason && !options.is_weakened())) {
        horizon = options.horizon.value_or(unsolvable_horizon);
        return;
    }
    const HorizonSearch search = analyzer->find_first_horizon(max_searched_horizon, options.work_limit);
    horizon = search.found || !unsolvability_reason ? search.horizon : unsolvable_horizon;
    if (search.found && options.is_weakened()) prefer_spurious_horizon();
    if (search.found || unsolvability_reason) return;
    notes.push_back(std::format(
        "The search for a plan stopped at horizon {}. --horizon N shows another, and --time-limit "
        "lets it search for longer.",
        horizon));
}

void Explanation::prefer_spurious_horizon() {
    for (int candidate = horizon; candidate <= horizon + spurious_lookahead; ++candidate) {
        if (!analyzer
                 ->analyze_horizon(candidate, AnalysisDepth::Verdict,
                                   options.work_limit / (1 + spurious_lookahead))
                 .is_spurious())
            continue;
        horizon = candidate;
        return;
    }
}

void Explanation::build_views() {
    if (options.shows_section(Section::Constraints)) {
        listing = list_constraints(analyzer->get_formula(), horizon, options.filter, options.limit);
    }
    if (options.shows_section(Section::Sizes)) {
        sizes.emplace();
        for (const std::unique_ptr<Formula>& formula : build_all_encodings(task)) {
            if (formula->get_variable_count(horizon) <= INT32_MAX)
                sizes->push_back(compute_statistics(*formula, horizon));
        }
    }
    if (options.shows_section(Section::Model)) model = build_model_view(task, options);
    if (options.shows_section(Section::Graph)) graph = build_graph_view(task, options.limit);
    if (options.shows_section(Section::Sas)) sas = build_sas_summary(task, options);
    if (options.shows_section(Section::Relaxation)) relaxation = build_relaxed_view(task);
    if (!options.shows_section(Section::Verdict)) return;
    analysis = analyzer->analyze_horizon(horizon, AnalysisDepth::Full, options.work_limit);
    // The default horizon of an unsolvable task is arbitrary, so its core may hold goals that are reachable
    // later.
    if (unsolvability_reason && !options.horizon) analysis->refutation.reset();
}

}  // namespace plansat::explanation
