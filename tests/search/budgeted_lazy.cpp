#include "analysis/budgeted_lazy.hpp"

#include <latch>
#include <stdexcept>
#include <thread>

#include <doctest/doctest.h>

namespace plansat::test {
namespace {

using Result = BudgetedLazy<int>::Result;

Result make_complete_result() { return {.value = std::make_shared<const int>(1), .is_complete = true}; }

TEST_CASE("a caller does not wait for an attempt whose budget exceeds max_wait") {
    BudgetedLazy<int> lazy(1);
    std::latch has_started(1);
    std::latch may_finish(1);
    const std::jthread thread([&] {
        lazy.get(100, 100, [&] {
            has_started.count_down();
            may_finish.wait();
            return make_complete_result();
        });
    });
    has_started.wait();
    CHECK(lazy.get(10, 20, make_complete_result) == nullptr);
    may_finish.count_down();
    CHECK(lazy.get(10, 100, [] { return Result(); }) != nullptr);
}

TEST_CASE("an attempt that throws is repeated with the same budget") {
    BudgetedLazy<int> lazy(1);
    CHECK_THROWS_AS(lazy.get(10, 10, []() -> Result { throw std::runtime_error("interrupted"); }),
                    std::runtime_error);
    CHECK(lazy.get(10, 10, make_complete_result) != nullptr);
}

}  // namespace
}  // namespace plansat::test
