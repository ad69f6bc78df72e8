#include <doctest/doctest.h>

#include "analysis/landmarks.hpp"
#include "analysis/relaxed_plan_executor.hpp"
#include "shared/growth_tasks.hpp"

namespace plansat::test {
namespace {

TEST_CASE(
    "landmark orderings are dropped when they are quadratic in a large task, and the landmarks are kept") {
    for (const int size : {50, 3'000}) {
        CAPTURE(size);
        const Task task = make_corridor_task(size);
        const Landmarks landmarks =
            find_landmarks(RelaxedTask(task), task.initial, task.goal, 1'000 * work_per_millisecond);
        CHECK(landmarks.literals.size() == size + 1);
        CHECK(landmarks.natural.get_values().size() == (size == 50 ? 50 * 49 / 2 : 0));
        CHECK(landmarks.work < 40 * work_per_millisecond);
    }
}

TEST_CASE("executing a relaxed plan scans each of many independent operators once") {
    constexpr int size = 2'000;
    const Task task = make_independent_goals_task(size);
    std::vector<OpId> relaxed_plan;
    for (const OpId op : task.operators.get_ids()) relaxed_plan.push_back(op);
    for (const bool rescans : {false, true}) {
        RelaxedPlanExecutor executor(task, {.rescans_after_each_operator = rescans});
        executor.start(task.initial, relaxed_plan);
        while (executor.execute_applicable()) {
        }
        CHECK(executor.get_state().holds(task.goal));
        CHECK(executor.get_counts().scanned == std::ssize(relaxed_plan));
    }
}

}  // namespace
}  // namespace plansat::test
