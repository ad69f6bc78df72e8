// Improves a plan for up to five seconds, and prints it: plan_example DOMAIN PROBLEM
#include <print>

#include <plansat/plansat.hpp>

// NOLINTNEXTLINE(bugprone-exception-escape): only a failed print throws
int main(int argc, char** argv) {
    if (argc != 3) {
        std::println(stderr, "usage: plan_example DOMAIN PROBLEM");
        return 2;
    }
    plansat::SolveOptions options;
    options.anytime = true;
    options.time_limit = std::chrono::seconds(5);
    options.on_plan = [](const plansat::Plan& plan) {
        std::println(stderr, "found a plan of cost {}", plan.cost);
    };

    const std::expected<plansat::SolveResult, plansat::Error> result =
        plansat::load_problem(argv[1], argv[2]).and_then([&](const plansat::Problem& problem) {
            return plansat::solve(problem, options);
        });
    if (!result) {
        std::println(stderr, "{}", result.error().message);
        return 1;
    }
    if (result->status != plansat::Status::Solved) {
        std::println(stderr, "no plan: {}", result->reason);
        return 1;
    }
    std::print("{}", plansat::format_plan(*result->plan));
}
