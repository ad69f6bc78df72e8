// One file that holds a domain, or a domain and a problem.
#include "fuzz.hpp"
#include "pddl/reader.hpp"
#include "util/source.hpp"

void read_fuzzed(const std::string& bytes, plansat::Diagnostics& diagnostics) {
    plansat::pddl::Reader reader(diagnostics);
    reader.add_source(plansat::make_source("task.pddl", bytes));
    reader.finish();
}
