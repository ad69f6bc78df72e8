#pragma once

#include <doctest/doctest.h>

#include "search/search.hpp"
#include "task/simulator.hpp"

namespace plansat::test {

/// Runs `engine` to a final status, and checks the plan if there is one.
inline SearchStatus run_search(const Task& task, Engine& engine, Work slice = 10'000) {
    SearchStatus status = SearchStatus::Running;
    while (status == SearchStatus::Running) status = engine.run(slice);
    if (status == SearchStatus::Solved)
        CHECK(Simulator(task).achieves(task.initial, engine.get_plan().ops, task.goal));
    return status;
}

}  // namespace plansat::test
