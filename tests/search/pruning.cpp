#include <format>

#include "shared/load.hpp"
#include "shared/run_search.hpp"

namespace plansat::test {
namespace {

/// `pattern` once for each of the objects x1 to xN, which stand for its `{0}`.
std::string repeat_for_objects(int count, std::string_view pattern) {
    std::string text;
    for (int i = 1; i <= count; ++i) {
        const std::string name = std::format("x{}", i);
        text += std::vformat(pattern, std::make_format_args(name));
    }
    return text;
}

TEST_CASE("orbits explore one order of symmetric objects") {
    constexpr int car_count = 14;
    const Task task = make_pddl_task(
        R"((define (domain ferry) (:predicates (here ?c) (aboard ?c) (over ?c) (near) (far) (empty))
        (:action board :parameters (?c) :precondition (and (here ?c) (near) (empty))
            :effect (and (aboard ?c) (not (here ?c)) (not (empty))))
        (:action leave :parameters (?c) :precondition (and (aboard ?c) (far))
            :effect (and (over ?c) (empty) (not (aboard ?c))))
        (:action sail :precondition (near) :effect (and (far) (not (near))))
        (:action return :precondition (far) :effect (and (near) (not (far))))))",
        std::format(
            "(define (problem p) (:domain ferry) (:objects {}) (:init (near) (empty) {}) (:goal (and {})))",
            repeat_for_objects(car_count, "{0} "), repeat_for_objects(car_count, "(here {0})"),
            repeat_for_objects(car_count, "(over {0})")));
    Analyses analyses(task);
    const auto engine = make_optimal_search(analyses);
    REQUIRE(run_search(task, *engine) == SearchStatus::Solved);
    CHECK(engine->get_plan().ops.size() == 4 * car_count - 1);
    CHECK(engine->get_counts().value().expanded < 20 * car_count);
}

TEST_CASE("stubborn sets explore one order of independent operators") {
    // Each job needs its tool twice, which the relaxation does not see. Distinct costs rule out symmetry.
    constexpr int job_count = 12;
    std::string prices;
    for (int i = 1; i <= job_count; ++i) prices += std::format("(= (price x{0}) {0})", i);
    const Task task = make_pddl_task(
        R"((define (domain jobs) (:predicates (tool ?j) (half ?j) (done ?j))
        (:functions (total-cost) (price ?j))
        (:action fetch :parameters (?j) :effect (and (tool ?j) (increase (total-cost) (price ?j))))
        (:action start :parameters (?j) :precondition (tool ?j) :effect (and (half ?j) (not (tool ?j))))
        (:action end :parameters (?j) :precondition (and (tool ?j) (half ?j)) :effect (done ?j))))",
        std::format("(define (problem p) (:domain jobs) (:objects {}) (:init {}) (:goal (and {})) "
                    "(:metric minimize (total-cost)))",
                    repeat_for_objects(job_count, "{0} "), prices,
                    repeat_for_objects(job_count, "(done {0})")));
    Analyses analyses(task);
    const auto engine = make_optimal_search(analyses);
    REQUIRE(run_search(task, *engine) == SearchStatus::Solved);
    CHECK(get_cost(task, engine->get_plan().ops) == job_count * (job_count + 1));
    CHECK(engine->get_counts().value().expanded < 20 * job_count);
}

}  // namespace
}  // namespace plansat::test
