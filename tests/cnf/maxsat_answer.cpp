#include "cnf/maxsat_answer.hpp"

#include <sstream>

#include <doctest/doctest.h>

#include "util/exception.hpp"

namespace plansat::test {
namespace {

Answer parse_maxsat_answer(const std::string& text) {
    std::istringstream in(text);
    return read_maxsat_answer(in, "model", 3);
}

TEST_CASE("each form of a MaxSAT answer gives its last model") {
    const char* z3_answer =
        "sat\n(define-fun k!3 () Bool\n  true)\n(define-fun s!2 () Bool\n  true)\n(define-fun k!1 () Bool "
        "true)\n  4\n";
    for (const char* text :
         {"o 4\ns OPTIMUM FOUND\nv 101\n", "s OPTIMUM FOUND\no 4\nv 1 -2 3\n", "s OPTIMUM FOUND\nv 10\nv 1\n",
          "v 1\nv -2\nv 3\nv 0\ns SATISFIABLE\n", "o 9\nv -1 2 3\no 4\nv 1 -2 3\ns UNKNOWN\n",
          "v 011\nv 101\r\ns SATISFIABLE\r\n", z3_answer}) {
        INFO(std::string(text));
        const Answer answer = parse_maxsat_answer(text);
        CHECK(answer.result == SatResult::Sat);
        CHECK((answer.model.holds(Lit(1)) && answer.model.holds(Lit(-2)) && answer.model.holds(Lit(3))));
    }
}

TEST_CASE("the last objective value is an optimum only with OPTIMUM FOUND") {
    CHECK(parse_maxsat_answer("o 9\no 4\ns OPTIMUM FOUND\nv 101\n").optimum == 4);
    CHECK_FALSE(parse_maxsat_answer("o 4\ns SATISFIABLE\nv 101\n").optimum);
    CHECK(parse_maxsat_answer("o 4\ns UNKNOWN\n").result == SatResult::Unknown);
    CHECK(parse_maxsat_answer("s UNSATISFIABLE\n").result == SatResult::Unsat);
}

TEST_CASE("a malformed MaxSAT answer is rejected") {
    for (const char* text : {"", "v 101\n", "o 4\ns OPTIMUM FOUND\n", "v 101\ns UNSATISFIABLE\n", "s MAYBE\n",
                             "s UNSATISFIABLE\ns OPTIMUM FOUND\nv 101\n", "s SATISFIABLE\nv 10\nv -3\n",
                             "s SATISFIABLE\nv 1 -1\n", "sat\n(define-fun k!1 () Bool\n"}) {
        INFO(std::string(text));
        CHECK_THROWS_AS(parse_maxsat_answer(text), Exception);
    }
}

}  // namespace
}  // namespace plansat::test
