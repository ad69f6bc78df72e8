// Many pairwise exclusions in a linear number of clauses: the chain encoding of Rintanen, Heljanko and
// Niemelä, "Planning as satisfiability: parallel plans and algorithms for plan search" (2006).
#pragma once

#include <functional>

#include "cnf/clause_sink.hpp"

namespace plansat {

/// One element of a chain. A disabler excludes every later requirer.
struct ChainLink {
    enum class Kind : std::uint8_t { Disabler, Requirer };
    Kind kind = Kind::Disabler;
    Lit lit;
};

using VariableFactory = std::function<Lit()>;

/// Adds clauses that forbid each pair of a disabler and a later requirer of `links`.
void add_chain(Family family, std::span<const ChainLink> links, const VariableFactory& make_variable,
               ClauseSink& sink);

void add_at_most_one(Family family, std::span<const Lit> lits, const VariableFactory& make_variable,
                     ClauseSink& sink);

}  // namespace plansat
