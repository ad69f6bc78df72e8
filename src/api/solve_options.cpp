#include "api/solve_options.hpp"

#include "api/call.hpp"
#include "api/choices.hpp"
#include "plansat/version.hpp"

namespace plansat {
namespace {

constexpr int max_thread_count = 1024;

struct OptionPresence {
    bool is_given;
    std::string_view name;
};

std::string_view find_first_given(std::initializer_list<OptionPresence> options) {
    const auto* found = std::ranges::find_if(options, &OptionPresence::is_given);
    return found == options.end() ? "" : found->name;
}

void check_not_both(std::string_view first, std::string_view second, std::string_view reason) {
    if (first.empty() || second.empty()) return;
    throw Exception(ErrorKind::Usage, std::format("{} contradicts {}: {}", first, second, reason));
}

std::string_view find_formula_option(const SolveOptions& options) {
    return find_first_given({{options.horizon.has_value(), "--horizon"},
                             {options.encoding.has_value(), "--encoding"},
                             {!options.solver.empty(), "--solver"},
                             {options.proof_directory.has_value(), "--proof"},
                             {options.cross_check, "--cross-check"}});
}

std::string_view find_search_option(const SolveOptions& options) {
    // A cross-check has a search of its own, which the node limit then bounds.
    return find_first_given({{options.search.has_value(), "--search"},
                             {options.heuristic.has_value(), "--heuristic"},
                             {options.max_nodes && !options.cross_check, "--max-nodes"}});
}

void check_values(const SolveOptions& options) {
    const int thread_count = options.threads.value_or(1);
    check_usage(thread_count >= 1 && thread_count <= max_thread_count,
                "--threads: expected a number from 1 to 1024");
    check_usage(options.jobs.value_or(1) >= 1, "--jobs: expected 1 or more");
    check_usage(options.max_nodes.value_or(0) >= 0, "--max-nodes: expected 0 or more");
    check_usage(options.max_depth.value_or(1) >= 1, "--max-depth: expected 1 or more");
    check_usage(options.plans.value_or(1) >= 1, "--plans: expected 1 or more");
    const HorizonRange range = options.horizon.value_or(HorizonRange());
    check_usage(range.first >= 0 && range.last.value_or(range.first) >= range.first && range.stride >= 1,
                "--horizon: expected a range from 0 up that is not empty, with a step of 1 or more");
    check_usage(
        options.solver.empty() ||
            std::ranges::any_of(options.solver, [](const std::string& word) { return word.contains("{}"); }),
        "expected a --solver command with {} where the formula's file goes, such as 'cadical {}'");
}

bool has_single_horizon(const SolveOptions& options) {
    return options.horizon && options.horizon->last == options.horizon->first;
}

void check_combination(const SolveOptions& options) {
    const bool has_solver = !options.solver.empty();
    check_usage(!options.optimal || !options.anytime,
                "--anytime contradicts --optimal: it may end with a plan that is not the cheapest");
    check_usage(!has_solver || !options.proof_directory,
                "--proof contradicts --solver: proofs come from the built-in solver");
    check_usage(has_solver || !options.jobs, "--jobs needs --solver; the built-in engines take --threads");
    check_usage(has_solver || !options.work_directory, "--work-dir needs --solver");
    check_usage(options.search == "ehc" || !options.max_depth, "--max-depth needs --search ehc");
    check_usage(!options.plans || has_single_horizon(options), "--plans needs a single horizon: --horizon N");
    check_usage(!options.plans || !options.optimal,
                "--plans contradicts --optimal: the plans of a horizon are not ordered by cost");
}

EngineKind resolve_engine(const SolveOptions& options) {
    const std::optional<EngineKind> engine = parse_choice("--engine", engine_choices, options.engine);
    const std::string_view formula = find_formula_option(options);
    const std::string_view search = find_search_option(options);
    check_not_both(formula, search, "the first is for the SAT engine, the second for forward search");
    if (formula.empty() && search.empty()) return engine.value_or(EngineKind::Auto);

    const EngineKind implied = formula.empty() ? EngineKind::Search : EngineKind::Sat;
    const std::string_view option = formula.empty() ? search : formula;
    if (engine && engine != implied) {
        check_not_both(option, "--engine " + *options.engine,
                       std::format("it implies --engine {}", get_choice_name(engine_choices, implied)));
    }
    if (options.anytime) check_not_both("--anytime", option, "an anytime run chooses its own methods");
    return implied;
}

std::optional<HorizonQuery> resolve_horizon_query(const SolveOptions& options) {
    if (!has_single_horizon(options) || (!options.plans && !options.optimal)) return std::nullopt;
    const std::string_view other_method = find_first_given({{!options.solver.empty(), "--solver"},
                                                            {options.proof_directory.has_value(), "--proof"},
                                                            {options.cross_check, "--cross-check"}});
    // Horizon 0 is also the range 0..0, which these methods can prove optimal.
    if (options.optimal && options.horizon->first == 0 && !other_method.empty()) return std::nullopt;
    check_not_both(options.plans ? "--plans" : "--optimal with a single --horizon", other_method,
                   "it is a series of incremental calls of the built-in solver");
    return options.plans ? HorizonQuery::Plans : HorizonQuery::CheapestPlan;
}

void resolve_formula(const SolveOptions& options, SolverConfiguration& configuration) {
    const auto encoding = parse_choice("--encoding", encoding_choices, options.encoding);
    const bool is_exported = !options.solver.empty() || options.proof_directory;
    configuration.horizon_query = resolve_horizon_query(options);
    configuration.max_plan_count = options.plans.value_or(all_plans);
    const bool needs_shortest_plan =
        (options.optimal && (!configuration.horizon_query || options.horizon->first == 0)) ||
        (options.cross_check && !encoding && !options.horizon && !is_exported);
    configuration.horizons = options.horizon;
    if (!configuration.horizons && (needs_shortest_plan || is_exported)) configuration.horizons.emplace();
    if (encoding || configuration.horizons)
        configuration.encoding =
            encoding.value_or(needs_shortest_plan ? &sequential_encoding : &forall_encoding);
    if (!options.optimal || configuration.horizon_query) return;
    check_usage(configuration.encoding->semantics == StepSemantics::Sequential,
                "--optimal contradicts this --encoding: only 'sequential' proves a plan shortest; "
                "a single --horizon N takes any encoding");
    check_usage(configuration.horizons->first == 0 && configuration.horizons->stride == 1,
                "--optimal contradicts this --horizon: expected a single horizon N, or every horizon "
                "from 0, as in 0..N");
}

void resolve_search(const SolveOptions& options, SolverConfiguration& configuration) {
    if (find_search_option(options).empty()) return;
    const SearchKind search = parse_choice("--search", search_choices, options.search)
                                  .value_or(options.optimal ? SearchKind::AStar : SearchKind::Gbfs);
    check_usage(search != SearchKind::Bfs || !options.heuristic,
                "--heuristic contradicts --search bfs, which uses none");
    configuration.search = search;
    configuration.heuristic = parse_choice("--heuristic", heuristic_choices, options.heuristic)
                                  .value_or(search == SearchKind::AStar ? &lmcut_heuristic
                                            : search == SearchKind::Bfs ? &blind_heuristic
                                                                        : &ff_heuristic);
    if (!options.optimal) return;
    check_usage(search == SearchKind::AStar || search == SearchKind::Bfs,
                "--optimal contradicts this --search: a greedy search proves nothing; use astar");
    std::vector<std::string_view> admissible_names;
    for (const auto& choice : heuristic_choices) {
        if (choice.value->is_admissible) admissible_names.push_back(choice.name);
    }
    check_usage(configuration.heuristic->is_admissible,
                "--optimal contradicts this --heuristic, which is not admissible; use one of " +
                    join(admissible_names, ", "));
}

}  // namespace

SolverConfiguration resolve_options(const SolveOptions& options) {
    check_values(options);
    check_combination(options);
    SolverConfiguration configuration{
        .engine = resolve_engine(options),
        .plain = options.plain,
        .search_limits = {.max_nodes = options.max_nodes, .max_depth = options.max_depth},
        .optimal = options.optimal,
        .anytime = options.anytime,
        .cross_check = options.cross_check,
        .solver = options.solver,
        .job_count = options.jobs.value_or(1),
        .solver_data_limit = options.solver_data_limit,
        .work_directory = options.work_directory,
        .proof_directory = options.proof_directory,
        .thread_count = options.threads ? *options.threads : get_default_thread_count(),
        .seed = options.seed,
        .memory_budget = options.memory_limit ? *options.memory_limit : get_default_memory_budget(),
    };
    if (configuration.engine == EngineKind::Sat) resolve_formula(options, configuration);
    if (configuration.engine == EngineKind::Search) resolve_search(options, configuration);
    check_usage(configuration.encoding != nullptr || !configuration.plain,
                "--plain needs --horizon or --encoding");
    return configuration;
}

}  // namespace plansat
