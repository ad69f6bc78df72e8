#pragma once

#include <format>

#include <doctest/doctest.h>

#include "plansat/plansat.hpp"

namespace plansat::test {

inline Problem load_example(const std::string& name) {
    return load_problem(PLANSAT_SOURCE_DIR "/examples/" + name).value();
}

/// A binary counter: its only plan has 2^bit_count - 1 actions.
inline Problem parse_counter(int bit_count) {
    std::string objects;
    std::string order;
    for (int bit = 0; bit < bit_count; ++bit) {
        objects += std::format(" b{}", bit);
        for (int lower = 0; lower < bit; ++lower) order += std::format(" (below b{} b{})", lower, bit);
    }
    return parse_problem(R"((define (domain counter) (:requirements :adl) (:predicates (one ?b) (below ?a ?b))
        (:action carry :parameters (?b)
         :precondition (and (not (one ?b)) (forall (?a) (imply (below ?a ?b) (one ?a))))
         :effect (and (one ?b) (forall (?a) (when (below ?a ?b) (not (one ?a))))))))",
                         std::format("(define (problem p) (:domain counter) (:objects{}) (:init{}) (:goal "
                                     "(forall (?b) (one ?b))))",
                                     objects, order))
        .value();
}

/// Grounding it gives `object_count`^4 operators.
inline Problem parse_wide_task(int object_count) {
    std::string objects;
    for (int i = 0; i < object_count; ++i) objects += std::format(" o{}", i);
    return parse_problem(
               "(define (domain d) (:predicates (p ?a ?b ?c ?d)) (:action spread :parameters (?a ?b ?c ?d) "
               ":effect (p ?a ?b ?c ?d)))",
               "(define (problem q) (:domain d) (:objects" + objects + ") (:init) (:goal (p o1 o2 o3 o4)))")
        .value();
}

}  // namespace plansat::test
