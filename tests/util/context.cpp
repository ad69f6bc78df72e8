#include "util/context.hpp"

#include <doctest/doctest.h>

#include "util/scheduler.hpp"

namespace plansat::test {

TEST_CASE("the first reason to stop wins, and unwinds only the threads of its context") {
    std::stop_source source;
    Context context({}, source.get_token());
    {
        const ContextScope scope(&context);
        CHECK_NOTHROW(check_limits_now());
        source.request_stop();
        context.request_stop(StopReason::TimeLimit);
        CHECK_THROWS_AS(check_limits_now(), Interruption);
    }
    CHECK(context.get_stop_reason() == StopReason::Interrupted);
    CHECK_NOTHROW(check_limits_now());
}

TEST_CASE("an allocation that would exceed the memory limit is refused before it is made") {
    Context context({.memory_limit = 10'000'000}, {}, [] { return std::size_t{500'000'000}; });
    context.start_memory_measurement();
    const ContextScope scope(&context);
    CHECK_NOTHROW(check_allocation(5'000'000));
    CHECK_THROWS_AS(check_allocation(10'000'000), Interruption);
    CHECK(context.get_stop_reason() == StopReason::MemoryLimit);
}

TEST_CASE("a cleanup runs once, and nothing is acquired after all have run") {
    Context context;
    const ContextScope scope(&context);
    int resource_count = 0;
    const auto acquire = [&] { ++resource_count; };
    const auto release = [&] { --resource_count; };
    {
        const CleanupGuard guard(acquire, release);
        context.get_cleanups().run_all_cleanups();
        CHECK(resource_count == 0);
    }
    CHECK_THROWS_AS(CleanupGuard(acquire, release), Interruption);
    CHECK(resource_count == 0);
}

TEST_CASE("jobs receive work in proportion to their weights, after their start delay") {
    std::vector<WorkAccount> jobs{{.weight = 3}, {.weight = 1}, {.weight = 1, .start_delay = 1000}};
    for (Work total_work = 0; total_work < 400; ++total_work)
        ++select_next_job(jobs, {}, total_work)->work_spent;
    CHECK(jobs[0].work_spent == 300);
    CHECK(jobs[1].work_spent == 100);
    CHECK(select_next_job(jobs, {}, 1000) == jobs.begin() + 2);
}

}  // namespace plansat::test
