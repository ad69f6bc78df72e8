#include "shared/random_transport.hpp"

#include <format>

#include "shared/load.hpp"
#include "shared/random_task.hpp"

namespace plansat::test {

Task make_random_transport_task(std::uint64_t seed) {
    const bool has_conditional_effects = (seed & 1U) != 0;
    const bool has_axioms = (seed & 2U) != 0;
    const bool has_collapsing_roads = (seed & 4U) != 0;
    const std::string domain = std::format(
        R"((define (domain transport) (:requirements :adl :derived-predicates) (:types vehicle package location)
  (:predicates (at ?v - vehicle ?l - location) (on ?p - package ?l - location) (in ?p - package ?v - vehicle)
               (road ?a ?b - location) (target ?p - package ?l - location) (delivered ?p - package))
  {}
  (:action drive :parameters (?v - vehicle ?a ?b - location) :precondition (and (at ?v ?a) (road ?a ?b))
    :effect (and (not (at ?v ?a)) (at ?v ?b) {} {}))
  (:action load :parameters (?p - package ?v - vehicle ?l - location) :precondition (and (at ?v ?l) (on ?p ?l))
    :effect (and (not (on ?p ?l)) (in ?p ?v)))
  (:action unload :parameters (?p - package ?v - vehicle ?l - location) :precondition (and (at ?v ?l) (in ?p ?v))
    :effect (and (not (in ?p ?v)) (on ?p ?l)))))",
        has_axioms
            ? "(:derived (delivered ?p - package) (exists (?l - location) (and (target ?p ?l) (on ?p ?l))))"
            : "",
        has_collapsing_roads ? "(not (road ?a ?b))" : "",
        has_conditional_effects ? "(forall (?p - package) (when (and (in ?p ?v) (target ?p ?b) (road ?b ?a)) "
                                  "(and (not (in ?p ?v)) (on ?p ?b))))"
                                : "");

    RandomSource random(seed);
    constexpr std::size_t location_count = 4;
    const bool has_second_vehicle = random.draw_percent(40);
    std::string init = std::format("(at v0 l{})", random.draw_below(location_count));
    if (has_second_vehicle) init += std::format("(at v1 l{})", random.draw_below(location_count));
    for (std::size_t from = 0; from < location_count; ++from) {
        for (std::size_t to = 0; to < location_count; ++to) {
            if (from != to && random.draw_percent(70)) init += std::format("(road l{} l{})", from, to);
        }
    }
    std::string goal;
    for (std::size_t package = 0; package < 3; ++package) {
        const std::size_t origin = random.draw_below(location_count);
        const std::size_t target = random.draw_below(location_count);
        init += std::format("(on p{0} l{1}) (target p{0} l{2})", package, origin, target);
        goal += has_axioms ? std::format("(delivered p{})", package)
                           : std::format("(on p{} l{})", package, target);
    }
    return make_pddl_task(
        domain,
        std::format("(define (problem p) (:domain transport) (:objects v0 {} - vehicle p0 p1 p2 - package "
                    "l0 l1 l2 l3 - location) (:init {}) (:goal (and {})))",
                    has_second_vehicle ? "v1" : "", init, goal));
}

}  // namespace plansat::test
