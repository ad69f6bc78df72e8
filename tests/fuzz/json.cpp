#include "formats/readers.hpp"
#include "fuzz.hpp"
#include "invariants.hpp"
#include "util/source.hpp"

void read_fuzzed(const std::string& bytes, plansat::Diagnostics& diagnostics) {
    check_mutex_groups(plansat::read_json_model(plansat::make_source("task.json", bytes), diagnostics));
}
