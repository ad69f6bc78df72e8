#include <format>
#include <sstream>

#include <doctest/doctest.h>

#include "cnf/dimacs_reader.hpp"
#include "cnf/minizinc.hpp"
#include "util/context.hpp"
#include "util/exception.hpp"

namespace plansat::test {
namespace {

Answer parse_answer(const std::string& text) {
    std::istringstream in(text);
    return read_answer(in, "model");
}

template <class Action>
std::string get_error_message(const Action& action) {
    try {
        action();
    } catch (const Exception& error) {
        return error.what();
    }
    return "no error";
}

std::string make_two_clause_formula(const std::string& operator_name) {
    std::string text;
    const VariableMap variable_map{"1", "--encoding psc", "abc", 1, 2, {{1, "p"}}, {{2, operator_name}}, {}};
    DimacsWriter writer(variable_map, {3, 2}, [&](std::string_view chunk) { text += chunk; });
    writer.add(Family::Initial, Lit(-1));
    writer.add(Family::Frame, Lit(-3), Lit(1), Lit(2));
    writer.finish();
    return text;
}

std::string get_model_error(const std::string& formula, const std::string& model) {
    return get_error_message([&] {
        std::istringstream in(formula);
        DimacsReader(in, "cnf").check_model(parse_answer(model).model);
    });
}

TEST_CASE("answers of competition solvers and of MiniSat are read") {
    for (const char* text :
         {"c hi\ns SATISFIABLE\nv 1 -2\nv 3 0\n", "SAT\n1 -2 3 0\n", "\xEF\xBB\xBFSAT\r\n1 -2\t3 0"}) {
        const Answer answer = parse_answer(text);
        CHECK(answer.result == SatResult::Sat);
        CHECK((answer.model.holds(Lit(1)) && answer.model.holds(Lit(-2)) && answer.model.holds(Lit(3))));
    }
    CHECK(parse_answer("UNSAT\n").result == SatResult::Unsat);
    CHECK(parse_answer("s UNSATISFIABLE\n").result == SatResult::Unsat);
    CHECK(parse_answer("INDET\n").result == SatResult::Unknown);
}

TEST_CASE("a malformed answer gets an error with its line") {
    CHECK(get_error_message([] {
              parse_answer("s SATISFIABLE\nv 1 -2\n");
          }).starts_with("model:2: the model lacks its closing 0"));
    CHECK(get_error_message([] { parse_answer("s SATISFIABLE\nv 1 -1 0\n"); }) ==
          "model:2: variable 1 is both true and false");
    CHECK(get_error_message([] { parse_answer("s SATISFIABLE\nv 1 x 0\n"); }) ==
          "model:2: expected a number, but found 'x'");
    CHECK(get_error_message([] { parse_answer(""); }).starts_with("model:1: no result"));
}

TEST_CASE("control characters in a name are escaped in DIMACS comments") {
    const std::string name = "(a\np cnf 0 0\r\\x41)";
    std::istringstream in(make_two_clause_formula(name));
    const DimacsReader reader(in, "cnf");
    CHECK(reader.get_variable_map().operators.at(0).name == name);
    CHECK(reader.get_formula_size().clauses == 2);
}

TEST_CASE("leading and trailing spaces of a name are escaped in DIMACS comments") {
    const std::string name = "  a b  ";
    const std::string formula = make_two_clause_formula(name);
    CHECK(formula.contains("\nc operator 2 \\x20 a b \\x20\n"));
    std::istringstream in(formula);
    CHECK(DimacsReader(in, "cnf").get_variable_map().operators.at(0).name == name);
}

TEST_CASE("tabs, quotes and backslashes of a name are escaped in MiniZinc strings") {
    const VariableMap variable_map{"1", "", "abc", 1, 2, {{1, "p"}}, {{2, "(a\tb\"c\\(d))"}}, {}};
    std::string text;
    write_minizinc(
        variable_map, {3, 1}, [](ClauseSink& sink) { sink.add(Family::Initial, Lit(-1)); },
        [&](std::string_view chunk) { text += chunk; });
    CHECK(text.contains(R"mzn(if fix(op_a_b_c_d[t]) then "(a\tb\"c\\(d))\n" else "" endif)mzn"));
}

TEST_CASE("lines are read whole at every length around the reader's chunk size") {
    for (std::size_t padding = 4080; padding < 4110; ++padding) {
        CAPTURE(padding);
        for (const char* terminator : {"", "\n"}) {
            const Answer answer =
                parse_answer(std::format("SAT\n1{}-234 0{}", std::string(padding, ' '), terminator));
            CHECK(answer.model.holds(Lit(-234)));
            CHECK(answer.model.get_max_variable() == 234);
        }
    }
}

TEST_CASE("reading and writing formulas and answers is interrupted by a stop request") {
    constexpr int count = 50'000;
    const VariableMap variable_map{"1", "", "abc", 1, 1, {{1, "p"}}, {}, {}};
    const auto add_clauses = [](ClauseSink& sink) {
        for (int i = 0; i < count; ++i) sink.add(Family::Goal, Lit(1), Lit(2));
    };
    std::string formula;
    const auto write_formula = [&] {
        DimacsWriter writer(variable_map, {2, count}, [&](std::string_view chunk) { formula += chunk; });
        add_clauses(writer);
        writer.finish();
    };
    write_formula();
    std::istringstream in(formula);
    DimacsReader reader(in, "cnf");
    const Model model = parse_answer("SAT\n1 2 0").model;

    Context context;
    context.request_stop(StopReason::Interrupted);
    const ContextScope scope(&context);
    CHECK_THROWS_AS(reader.check_model(model), Interruption);
    CHECK_THROWS_AS(write_formula(), Interruption);
    CHECK_THROWS_AS(write_minizinc(variable_map, {2, count}, add_clauses, [](std::string_view) {}),
                    Interruption);
    CHECK_THROWS_AS(parse_answer("c" + std::string(1'000'000, ' ')), Interruption);
}

TEST_CASE("a model of another formula, or a truncated formula, is rejected") {
    const std::string formula = make_two_clause_formula("(a)");
    CHECK(get_model_error(formula, "SAT\n-1 2 3 0") == "no error");
    CHECK(get_model_error(formula, "SAT\n-1 -2 3 0").ends_with("it does not satisfy this clause"));
    CHECK(get_model_error(formula, "SAT\n-1 2 3 4 0").ends_with("it sets variable 4, and this one has 3"));
    CHECK(get_model_error(formula.substr(0, formula.size() - 2), "SAT\n-1 2 3 0")
              .ends_with("its 'p cnf' line says 2"));
}

}  // namespace
}  // namespace plansat::test
