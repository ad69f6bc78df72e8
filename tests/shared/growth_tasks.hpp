// Tasks that grow along one dimension, for tests that compare the `Work` at two sizes.
#pragma once

#include <format>
#include <string>

#include "shared/load.hpp"

namespace plansat::test {

/// Concatenates `pattern` for i in [0, count), with i as `{0}` and i + 1 as `{1}`.
inline std::string repeat_pattern(std::string_view pattern, int count) {
    std::string text;
    for (int i = 0, next = 1; i < count; ++i, ++next)
        text += std::vformat(pattern, std::make_format_args(i, next));
    return text;
}

inline Task make_growth_task(std::string_view actions, int size, const std::string& initial_state,
                             const std::string& goal) {
    return make_pddl_task(
        std::format("(define (domain d) (:requirements :adl :derived-predicates)"
                    " (:predicates (at ?x) (on ?x) (road ?x ?y) (reached ?x)) {})",
                    actions),
        std::format("(define (problem p) (:domain d) (:objects {}) (:init {}) (:goal (and {})))",
                    repeat_pattern(" o{0}", size + 1), initial_state, goal));
}

/// The only plan has `size` operators, and every fact is a landmark.
inline Task make_corridor_task(int size) {
    return make_growth_task(
        "(:action go :parameters (?x ?y) :precondition (and (at ?x) (road ?x ?y)) :effect (and (not (at ?x)) "
        "(at ?y)))",
        size, "(at o0)" + repeat_pattern("(road o{0} o{1})", size), std::format("(at o{})", size));
}

/// `size` goals of one operator each.
inline Task make_independent_goals_task(int size) {
    return make_growth_task("(:action set :parameters (?x) :effect (on ?x))", size, "",
                            repeat_pattern("(on o{0})", size));
}

/// One operator, and a goal at the end of a recursive derivation of depth `size`.
inline Task make_recursive_axiom_task(int size) {
    return make_growth_task(
        "(:derived (reached ?x) (or (on ?x) (exists (?y) (and (reached ?y) (road ?y ?x)))))"
        " (:action set :parameters (?x) :precondition (at ?x) :effect (on ?x))",
        size, "(at o0)" + repeat_pattern("(road o{0} o{1}) (road o{1} o{0})", size),
        std::format("(reached o{})", size));
}

}  // namespace plansat::test
