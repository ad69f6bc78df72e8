// Seeded random lifted tasks as PDDL text, with three objects and at most a few thousand states.
#pragma once

#include <cstdint>
#include <string>

namespace plansat::test {

enum class Language {
    Strips,  ///< with types, a constant, costs, equality, negative conditions, and atoms deleted and added
    Adl,     ///< also disjunctions, quantifiers, and conditional and universal effects
    Axioms,  ///< also derived predicates: recursive, in two strata
};

struct PddlText {
    std::string domain;
    std::string problem;
};

PddlText make_random_pddl(std::uint64_t seed, Language language);

}  // namespace plansat::test
