#include <sstream>

#include "api/fixtures.hpp"
#include "shared/sandbox.hpp"

namespace plansat::test {

TEST_CASE("an error in the text names its source and line") {
    const std::string domain = "(define (domain d) (:predicates (on)))";
    const Error error =
        parse_problem(domain, "(define (problem p) (:domain d)\n(:init) (:goal (onn)))").error();
    CHECK(error.kind == ErrorKind::Input);
    CHECK(error.message.starts_with("problem:2:"));
    CHECK(error.diagnostics.at(0).line == 2);
    CHECK(load_problem("no-such-file.pddl").error().kind == ErrorKind::Input);

    CHECK_FALSE(parse_problem(domain));
    const Problem domain_only = parse_problem(domain, {.allow_domain_only = true}).value();
    CHECK_FALSE(check_problem(domain_only).value().task_size);
    CHECK(solve(domain_only).error().kind == ErrorKind::Input);
    CHECK(explain(domain_only).error().kind == ErrorKind::Input);
}

TEST_CASE_FIXTURE(Sandbox, "a formula makes the round trip through a real solver") {
    const Problem problem = load_example("missionaries.json");
    for (const auto& [horizon, status] :
         {std::pair(4, Status::NoPlanWithinBound), std::pair(5, Status::Solved)}) {
        std::stringstream formula;
        const EncodeResult size =
            encode(problem, {.horizon = horizon, .encoding = "psc"}, [&](std::string_view chunk) {
                formula << chunk;
            }).value();
        CHECK(contains_text(formula.str(),
                            std::format("p cnf {} {}\n", size.variable_count, size.clause_count)));
        write("formula.cnf", formula.str());
        std::istringstream answer(run("cadical formula.cnf").out);
        CHECK(decode(problem, formula, answer).value().status == status);
    }
}

TEST_CASE("a translated task parses from text, and has the same plans") {
    const Problem problem = load_example("blocks/tower.pddl");
    for (const std::string& format : list_choices(ChoiceOption::TaskFormat)) {
        std::string text;
        REQUIRE(translate(problem, {.format = format}, [&](std::string_view chunk) { text += chunk; }));
        const Plan plan = solve(parse_problem(text).value()).value().plan.value();
        CHECK(validate_plan(problem, plan).value().plan.cost == 4);
    }
    CHECK(validate_plan(problem, "(stack a b)").value().failed_step == 1);
}

TEST_CASE("explain gives the verdict of a horizon, as text, JSON and a page") {
    const ExplainResult result =
        explain(load_example("missionaries.json"), {.horizon = 4, .include_json = true, .include_html = true})
            .value();
    CHECK(result.verdict.value().status == Status::NoPlanWithinBound);
    CHECK(contains_text(result.json, "\"refutation\""));
    CHECK(contains_text(result.html, "</html>"));
    CHECK(contains_text(result.text, "frame"));
}

TEST_CASE("each registered name is accepted, and reported back") {
    const Problem problem = load_example("gripper/two-balls.pddl");
    for (const std::string& encoding : list_choices(ChoiceOption::Encoding))
        CHECK(solve(problem, {.encoding = encoding}).value().encoding == encoding);
    for (const std::string& heuristic : list_choices(ChoiceOption::Heuristic))
        CHECK(solve(problem, {.heuristic = heuristic}).value().plan);
}

}  // namespace plansat::test
