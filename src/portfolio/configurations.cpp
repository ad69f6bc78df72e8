#include "portfolio/configurations.hpp"

namespace plansat {
namespace {

using enum Algorithm;
using enum GreedyConfiguration;

/// A shortest plan is tried first on tasks of so few operators: on larger ones that would not end in time.
struct ShortestPlanAttempt {
    EngineKind engine;
    std::size_t max_operator_count;
    Algorithm algorithm;
    const EncodingDefinition* encoding;
    Work milliseconds;
};
constexpr std::array<ShortestPlanAttempt, 3> shortest_plan_attempts{{
    {EngineKind::Sat, 80, IncrementalHorizons, &sequential_encoding, 40},
    {EngineKind::Sat, 200, IncrementalHorizons, &sequential_encoding, 10},
    {EngineKind::Auto, 1000, BreadthFirstSearch, nullptr, 2},
}};

EngineConfiguration make_subgoal_configuration() {
    return {.algorithm = SubgoalSearch, .encoding = &chained_encoding};
}

/// The estimate of a formula's size omits learned clauses, hence at most half of the memory. The delay is
/// about the cost of its set-up, which is often more than subgoal search needs for the whole task.
EngineConfiguration make_interleaved_configuration(double memory_share) {
    return {.algorithm = InterleavedHorizons,
            .encoding = &exists_encoding,
            .weight = 0.5,
            .memory_share = memory_share,
            .start_delay_per_operator = 12'000};
}

EngineConfiguration make_greedy_configuration(GreedyConfiguration only) {
    return {.greedy_configurations = {only}, .memory_share = 0.5};
}

EngineConfiguration add_restarts(EngineConfiguration configuration, double weight) {
    configuration.restarts = true;
    configuration.weight = weight;
    configuration.start_delay_per_operator = 0;
    return configuration;
}

/// All engines take their horizons from one queue.
PhaseConfiguration select_horizon_phase(const SolverConfiguration& configuration,
                                        EngineConfiguration formula) {
    if (configuration.thread_count == 1 || configuration.proof_directory || !configuration.solver.empty()) {
        formula.step_search_weight = 1;
        return {.engines = {formula}};
    }
    const EngineConfiguration extra{
        .algorithm = IncrementalHorizons, .encoding = configuration.encoding, .memory_share = 0.25};
    EngineConfiguration second = extra;
    second.step_search_weight = 4;
    return {.engines = {formula, second}, .extra_engines = {extra}};
}

PhaseConfiguration select_main_phase(const SolverConfiguration& configuration) {
    const EngineConfiguration formula{
        .algorithm = RequestedFormula, .encoding = configuration.encoding, .memory_share = 0.5};
    if (configuration.cross_check)
        return {.engines = {formula, {.algorithm = ReferenceSearch, .memory_share = 0.5}}};
    if (configuration.horizons) return select_horizon_phase(configuration, formula);
    if (configuration.encoding != nullptr) {
        return {.engines = {formula},
                .extra_engines = {{.algorithm = InterleavedHorizons,
                                   .encoding = configuration.encoding,
                                   .memory_share = 0.25}}};
    }
    if (configuration.search) return {.engines = {{.algorithm = TextbookSearch}}};
    if (configuration.optimal) return {.engines = {{.algorithm = CheapestPlanSearch}}};

    const EngineConfiguration subgoal = make_subgoal_configuration();
    const EngineConfiguration lookahead = make_greedy_configuration(Lookahead);
    const EngineConfiguration width = make_greedy_configuration(Bfws);
    const EngineConfiguration randomized = make_greedy_configuration(RandomizedCosts);
    switch (configuration.engine) {
        case EngineKind::Sat:
            return {.engines = {subgoal, make_interleaved_configuration(0.5)},
                    .extra_engines = {subgoal, subgoal, make_interleaved_configuration(0.25)}};
        case EngineKind::Search:
            return {.engines = {{.algorithm = GreedySearch}},
                    .extra_engines = {lookahead, width, randomized}};
        case EngineKind::Auto: break;
    }
    // Greedy search is first on the most tasks, and interleaved horizons on the fewest.
    return {.engines = {{.weight = 2, .memory_share = 0.5}, subgoal, make_interleaved_configuration(0.25)},
            .extra_engines = {lookahead, subgoal, width, randomized}};
}

/// SAT cannot refute all horizons, so an open-ended run would not end on an unsolvable task.
std::optional<EngineConfiguration> select_complete_search(const SolverConfiguration& configuration) {
    if (configuration.engine != EngineKind::Sat || (configuration.horizons && configuration.horizons->last) ||
        (configuration.cross_check && !configuration.search_limits.max_nodes)) {
        return std::nullopt;
    }
    // A search stores less than a byte per 10 units of work, so this keeps it within a third of the memory.
    constexpr Work work_per_byte = 3;
    return EngineConfiguration{
        .proves_unsolvability_only = true,
        .weight = 0.05,
        .memory_share = 0.25,
        .start_delay_per_operator = 20'000,
        .work_limit = work_per_byte *
                      static_cast<Work>(std::min<std::uint64_t>(configuration.memory_budget, INT64_MAX / 4))};
}

}  // namespace

std::vector<PhaseConfiguration> select_solving_phases(const SolverConfiguration& configuration,
                                                      const Task& task) {
    std::vector<PhaseConfiguration> phases;
    const auto* attempt =
        std::ranges::find_if(shortest_plan_attempts, [&](const ShortestPlanAttempt& candidate) {
            return candidate.engine == configuration.engine &&
                   task.operators.size() <= candidate.max_operator_count;
        });
    if (attempt != shortest_plan_attempts.end() && configuration.encoding == nullptr &&
        !configuration.optimal) {
        phases.push_back({.engines = {{.algorithm = attempt->algorithm,
                                       .encoding = attempt->encoding,
                                       .work_limit = attempt->milliseconds * work_per_millisecond}}});
    }
    if (configuration.optimal && configuration.encoding == nullptr && !configuration.search &&
        task.operators.size() > shortest_plan_attempts.back().max_operator_count) {
        // One LM-cut evaluation can be quadratic in the task, so blind search first gets one state for each
        // operator.
        const Work work_per_state = 500 + 4 * static_cast<Work>(task.initial.get_words().size());
        phases.push_back(
            {.engines = {{.algorithm = UniformCostSearch,
                          .work_limit = work_per_state * static_cast<Work>(task.operators.size())}}});
    }
    phases.push_back(select_main_phase(configuration));
    phases.back().background_engine = select_complete_search(configuration);
    return phases;
}

PhaseConfiguration select_improving_phase(const SolverConfiguration& configuration, const Task& task) {
    if (configuration.engine == EngineKind::Sat) {
        const EngineConfiguration subgoal = add_restarts(make_subgoal_configuration(), 1);
        PhaseConfiguration phase{.engines = {subgoal, add_restarts(make_interleaved_configuration(0.25), 1)},
                                 .extra_engines = {subgoal}};
        if (task.has_unit_costs())
            phase.engines.push_back({.algorithm = IncrementalHorizons, .encoding = &sequential_encoding});
        return phase;
    }
    // Weighted A* gets one thread, or half of the only one; neighborhood search gets half of the rest.
    const EngineConfiguration neighborhood{.algorithm = NeighborhoodSearch};
    const EngineConfiguration greedy = add_restarts({.memory_share = 0.25}, 0.5);
    PhaseConfiguration phase{
        .engines = {{.algorithm = AnytimeSearch, .weight = 2, .memory_share = 0.5}, neighborhood, greedy},
        .extra_engines = {neighborhood, greedy}};
    if (configuration.engine == EngineKind::Auto)
        phase.engines.push_back(add_restarts(make_subgoal_configuration(), 0.5));
    return phase;
}

}  // namespace plansat
