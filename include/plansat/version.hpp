/// What this build of the library contains.
#pragma once

#include <string>
#include <vector>

#include "plansat/error.hpp"

namespace plansat {

struct VersionInfo {
    std::string version;
    std::string cadical_version;
    bool has_goal_directed_branching = false;  ///< needs CaDiCaL 3
};

PLANSAT_API VersionInfo get_version_info();

/// The options whose value is one of a list of names.
enum class ChoiceOption { Engine, Encoding, Search, Heuristic, Family, Section, FormulaFormat, TaskFormat };

PLANSAT_API std::vector<std::string> list_choices(ChoiceOption option);

/// The defaults of `SolveOptions::threads` and of the memory that the engines plan with: the cores that the
/// process may use, and three quarters of the least of the machine's memory, the cgroup's limit and the
/// process's own.
PLANSAT_API int get_default_thread_count();
PLANSAT_API std::size_t get_default_memory_budget();

}  // namespace plansat
