#include "cnf/exclusion.hpp"

#include <algorithm>
#include <cassert>

namespace plansat {
namespace {

/// An auxiliary variable costs a solver about as much as two clauses, so up to this many disablers get
/// pairwise clauses.
constexpr std::size_t max_pairwise_disablers = 3;

bool is_requirer(const ChainLink& link) { return link.kind == ChainLink::Kind::Requirer; }

}  // namespace

void add_chain(Family family, std::span<const ChainLink> links, const VariableFactory& make_variable,
               ClauseSink& sink) {
    std::vector<Lit> disablers;
    auto remaining_requirers = static_cast<std::size_t>(std::ranges::count_if(links, is_requirer));
    for (auto link = links.begin(); remaining_requirers > 0;) {
        for (; !is_requirer(*link); ++link) disablers.push_back(link->lit);
        const auto run_end = std::find_if_not(link, links.end(), is_requirer);
        const auto run_length = static_cast<std::size_t>(run_end - link);

        const bool is_auxiliary_cheaper =
            disablers.size() * run_length > disablers.size() + run_length + 2 ||
            (disablers.size() > max_pairwise_disablers && remaining_requirers > 2);
        if (is_auxiliary_cheaper) {
            const Lit auxiliary = make_variable();
            for (const Lit disabler : disablers) sink.add(family, ~disabler, auxiliary);
            disablers.assign(1, auxiliary);
        }
        for (; link != run_end; ++link) {
            for (const Lit disabler : disablers) sink.add(family, ~disabler, ~link->lit);
        }
        assert(run_length >= 1 && run_length <= remaining_requirers);
        remaining_requirers -= run_length;
    }
}

void add_at_most_one(Family family, std::span<const Lit> lits, const VariableFactory& make_variable,
                     ClauseSink& sink) {
    std::vector<ChainLink> links;
    for (const Lit lit : lits) {
        links.push_back({ChainLink::Kind::Requirer, lit});
        links.push_back({ChainLink::Kind::Disabler, lit});
    }
    add_chain(family, links, make_variable, sink);
}

}  // namespace plansat
