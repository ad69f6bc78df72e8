#pragma once

#include "task/task.hpp"

namespace plansat::test {

/// A seeded transport task with one or two vehicles, in which steps must be counted. Bit 0 of `seed` adds
/// conditional effects, bit 1 a derived goal, and bit 2 roads that collapse.
Task make_random_transport_task(std::uint64_t seed);

}  // namespace plansat::test
