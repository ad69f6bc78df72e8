#include <sstream>

#include "cnf/dimacs_reader.hpp"
#include "fuzz.hpp"

void read_fuzzed(const std::string& bytes, plansat::Diagnostics& /*diagnostics*/) {
    std::istringstream answer("s SATISFIABLE\nv 1 -2 3 -4 5 -6 7 -8 0\n");
    std::istringstream formula(bytes);
    plansat::DimacsReader(formula, "formula.cnf").check_model(plansat::read_answer(answer, "model").model);
}
