#include "shared/growth_tasks.hpp"
#include "shared/run_search.hpp"

namespace plansat::test {
namespace {

TEST_CASE("greedy search solves a long corridor and many independent goals in bounded work per operator") {
    constexpr int size = 5'000;
    for (const auto make_task : {make_corridor_task, make_independent_goals_task}) {
        const Task task = make_task(size);
        Analyses analyses(task);
        const auto engine = make_greedy_search(analyses, {});
        REQUIRE(run_search(task, *engine) == SearchStatus::Solved);
        CHECK(engine->get_plan().ops.size() == size);
        CHECK(engine->get_work() < Work{8'000} * size);
    }
}

}  // namespace
}  // namespace plansat::test
