#pragma once

#include <optional>
#include <string>

#include "pddl/lifted_task.hpp"
#include "task/task.hpp"

namespace plansat {

/// The reason why `task` has no plan, if that can be detected in linear time: a goal that is unreachable in
/// the delete relaxation, or two mutually exclusive goals. `lifted` is null for a ground input; otherwise
/// `task` is the unmodified result of `ground(*lifted)`.
std::optional<std::string> detect_trivial_unsolvability(const Task& task, const pddl::LiftedTask* lifted);

}  // namespace plansat
