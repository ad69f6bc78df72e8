// Tasks for tests, from PDDL text and from examples/. An error in the input throws, with its messages.
#pragma once

#include <filesystem>
#include <string>

#include "encodings/registry.hpp"
#include "util/exception.hpp"
#include "validation/check_plan.hpp"

namespace plansat::test {

/// A path under examples/, such as "ferry/three-cars.pddl" or "missionaries.json".
std::filesystem::path get_example_path(const std::string& name);

Input parse_pddl_input(const std::string& domain, const std::string& problem);
/// A problem finds its domain beside it.
Input load_example_input(const std::string& name);

/// Gripper with two hands: all balls go from one room to the other.
Input make_gripper_input(int ball_count);

Task ground_input(const Input& input);
Task make_pddl_task(const std::string& domain, const std::string& problem);
Task load_example_task(const std::string& name);

}  // namespace plansat::test
