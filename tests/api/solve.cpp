// These link the shared library, and run under ThreadSanitizer too.
#include <thread>

#include "api/fixtures.hpp"
#include "shared/sandbox.hpp"

namespace plansat::test {

TEST_CASE("solve returns a validated plan, and calls back on the caller's thread") {
    const Problem problem = load_example("missionaries.json");
    std::vector<std::string> events;
    const auto record = [&, caller = std::this_thread::get_id()](const std::string& event) {
        CHECK(std::this_thread::get_id() == caller);
        events.push_back(event);
    };
    const SolveResult result =
        solve(problem,
              {.horizon = HorizonRange{.first = 4},
               .on_start = [&](const TaskSize& size) { record(std::format("{} facts", size.fact_count)); },
               .on_horizon = [&](const HorizonReport& report) { record(std::to_string(report.horizon)); },
               .on_plan = [&](const Plan& plan) { record("cost " + plan.exact_cost); }})
            .value();
    CHECK(result.status == Status::Solved);
    CHECK(result.plan.value().cost == 5);
    CHECK(result.proven.steps);
    CHECK(events == std::vector<std::string>{"10 facts", "4", "5", "cost 5"});
    CHECK(validate_plan(problem, *result.plan, {.encoding = "forall"}).value().is_valid);
}

TEST_CASE("invalid options are usage errors that name the option") {
    const Problem problem = load_example("blocks/tower.pddl");
    const std::vector<std::pair<SolveOptions, std::string>> cases{
        {{.engine = "fast"}, "--engine"},
        {{.threads = 0}, "--threads"},
        {{.horizon = HorizonRange{.stride = 0}}, "--horizon"},
        {{.optimal = true, .heuristic = "ff"}, "--heuristic"},
        {{.solver = {"cadical"}}, "{}"},
        {{.max_nodes = -1}, "--max-nodes"}};
    for (const auto& [options, name] : cases) {
        const Error error = solve(problem, options).error();
        CHECK(error.kind == ErrorKind::Usage);
        CHECK(contains_text(error.message, name));
    }
}

TEST_CASE("a deadline or a stop request ends each engine") {
    const Problem problem = parse_counter(40);
    for (SolveOptions options : std::vector<SolveOptions>{{},
                                                          {.optimal = true},
                                                          {.anytime = true, .threads = 6},
                                                          {.horizon = HorizonRange()},
                                                          {.encoding = "exists"}}) {
        std::stop_source source;
        options.on_progress = [&](const SolveResult&) { source.request_stop(); };
        CHECK(solve(problem, options, source.get_token()).value().status == Status::Interrupted);
        options.time_limit = Seconds(0.05);
        CHECK(solve(problem, options).value().status == Status::TimeLimit);
    }
}

TEST_CASE("a grounding that was stopped starts again in the next call") {
    const Problem problem = parse_wide_task(12);
    std::stop_source source;
    source.request_stop();
    CHECK(solve(problem, {}, source.get_token()).value().status == Status::Interrupted);
    CHECK(check_problem(problem, {.time_limit = Seconds(0.0005)}).error().kind == ErrorKind::TimeLimit);
    CHECK_FALSE(problem.get_task_size());
    CHECK(solve(problem).value().plan.value().actions == std::vector<std::string>{"(spread o1 o2 o3 o4)"});
}

TEST_CASE("a memory limit gives a status, and the process can solve again") {
    constexpr std::size_t memory_limit = std::size_t{8} << 20U;
    CHECK(solve(parse_counter(40), {.memory_limit = memory_limit, .horizon = HorizonRange{100'000, 100'000}})
              .value()
              .status == Status::MemoryLimit);
    const SolveResult result = solve(parse_wide_task(80), {.memory_limit = memory_limit}).value();
    CHECK(result.status == Status::MemoryLimit);
    CHECK(solve(parse_counter(4)).value().plan.value().actions.size() == 15);
}

TEST_CASE("four solves at once share one problem") {
    const Problem problem = load_example("ferry/three-cars.pddl");
    const std::vector<SolveOptions> options{{.optimal = true},
                                            {.anytime = true, .threads = 3},
                                            {.cross_check = true},
                                            {.engine = "sat", .optimal = true}};
    const auto get_cost = [&](const SolveOptions& solve_options) {
        return solve(problem, solve_options).value().plan.value().actions.size();
    };
    std::vector<std::size_t> lengths(options.size());
    {
        std::vector<std::jthread> threads;
        threads.reserve(options.size());
        for (std::size_t i = 0; i < options.size(); ++i)
            threads.emplace_back([&, i] { lengths[i] = get_cost(options[i]); });
    }
    CHECK(lengths == std::vector(options.size(), get_cost({.search = "bfs"})));
}

TEST_CASE("what a callback throws reaches the caller") {
    const Problem problem = parse_counter(40);
    const auto throw_range_error = [](const auto& /*argument*/) { throw std::range_error("mine"); };
    CHECK_THROWS_AS(std::ignore = solve(problem, {.on_start = throw_range_error}), std::range_error);
    CHECK_THROWS_AS(std::ignore = encode(problem, {}, throw_range_error), std::range_error);
}

TEST_CASE_FIXTURE(Sandbox, "no temporary file of an external solver outlives the call") {
    const SolveResult result = solve(parse_counter(40), {.time_limit = Seconds(0.2),
                                                         .solver = {"tail", "-f", "{}"},
                                                         .jobs = 2,
                                                         .work_directory = path("tmp")})
                                   .value();
    CHECK(result.status == Status::TimeLimit);
    CHECK(list("tmp").empty());
}

}  // namespace plansat::test
