// Parses the input files into a task, in any of the three formats.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "pddl/lifted_task.hpp"
#include "plansat/error.hpp"
#include "task/task.hpp"
#include "util/source.hpp"

namespace plansat {

/// The parsed input. PDDL sets `lifted`; a `.sas` or `.json` file sets `ground`.
struct Input {
    std::vector<std::filesystem::path> files;  ///< including a domain file that was located automatically
    std::optional<pddl::LiftedTask> lifted;
    std::optional<Task> ground;
    bool is_domain_only = false;  ///< `lifted` has no problem: no initial state, no goal, only the constants
};

/// Parses one or two sources, and leaves `Input::files` empty. `load_domain` is called if they hold no
/// domain. Warnings and errors go to `diagnostics`; errors then throw.
Input parse_input(std::vector<Source> sources, const std::function<Source()>& load_domain,
                  Diagnostics& diagnostics);

/// Identifies the input, independently of comments, whitespace and grounding. The same in every release.
std::string compute_input_hash(const Input& input);

}  // namespace plansat
