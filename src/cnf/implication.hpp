#pragma once

#include <functional>
#include <string>

#include "cnf/clause_sink.hpp"

namespace plansat {

/// A clause in implication form: if all `premises` hold, one of the `conclusions` does. Without conclusions,
/// the premises are jointly false.
struct Implication {
    Family family = Family::Initial;
    std::vector<Lit> premises{};
    std::vector<Lit> conclusions{};
};

/// Splits `clause` into the premises and conclusions that express the meaning of its `family`.
Implication to_implication(Family family, Clause clause);

/// The operators of a notation. Negation binds most tightly, and `->` least.
struct Notation {
    std::string_view conjunction;
    std::string_view disjunction;
};

/// Appends the implication to `text`. `append_variable` gets a positive literal.
void write_implication(const Implication& implication, Notation notation,
                       const std::function<void(Lit)>& append_variable, std::string& text);

}  // namespace plansat
