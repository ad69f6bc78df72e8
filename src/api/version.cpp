#include "plansat/version.hpp"

#include "api/choices.hpp"
#include "cnf/clause_sink.hpp"
#include "explain/options.hpp"
#include "platform/resources.hpp"
#include "portfolio/solver_configuration.hpp"
#include "sat/solver.hpp"
#include "util/version.hpp"

namespace plansat {

VersionInfo get_version_info() { return {PLANSAT_VERSION, get_solver_version(), has_decision_heuristic()}; }

std::vector<std::string> list_choices(ChoiceOption option) {
    switch (option) {
        case ChoiceOption::Engine: return list_names(engine_choices);
        case ChoiceOption::Encoding: return list_names(encoding_choices);
        case ChoiceOption::Search: return list_names(search_choices);
        case ChoiceOption::Heuristic: return list_names(heuristic_choices);
        case ChoiceOption::Family: return list_names(family_choices);
        case ChoiceOption::Section: return list_names(explanation::section_choices);
        case ChoiceOption::FormulaFormat: return list_names(formula_format_choices);
        case ChoiceOption::TaskFormat: break;
    }
    return list_names(task_format_choices);
}

int get_default_thread_count() { return count_usable_cores(); }

std::size_t get_default_memory_budget() {
    // Reading the cgroup's files takes longer than solving a small task.
    static const std::size_t budget = get_usable_memory() / 4 * 3;
    return budget;
}

}  // namespace plansat
