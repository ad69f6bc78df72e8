// The answer of an external SAT or MaxSAT solver.
#include <sstream>

#include "cnf/maxsat_answer.hpp"
#include "fuzz.hpp"

void read_fuzzed(const std::string& bytes, plansat::Diagnostics& /*diagnostics*/) {
    std::istringstream answer(bytes);
    // The parity of the length selects the reader, since the first error ends the run.
    if (bytes.size() % 2 == 0) {
        plansat::read_answer(answer, "model");
    } else {
        plansat::read_maxsat_answer(answer, "model", 3);
    }
}
