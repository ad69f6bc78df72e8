#include "cnf/exclusion.hpp"

#include <doctest/doctest.h>

#include "sat/solver.hpp"
#include "shared/random_task.hpp"

namespace plansat::test {
namespace {

TEST_CASE("a chain forbids exactly the pairs of a disabler and a later requirer") {
    constexpr int count = 14;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        RandomSource random(seed);
        std::vector<ChainLink> links;
        for (int i = 1; i <= count; ++i)
            links.push_back(
                {random.draw_percent(50) ? ChainLink::Kind::Disabler : ChainLink::Kind::Requirer, Lit(i)});
        Solver solver(SolverUse::Find);
        int variables = count;
        add_chain(Family::OperatorMutex, links, [&] { return Lit(++variables); }, solver);
        for (std::size_t i = 0; i < links.size(); ++i) {
            for (std::size_t j = i + 1; j < links.size(); ++j) {
                const bool forbidden =
                    links[i].kind == ChainLink::Kind::Disabler && links[j].kind == ChainLink::Kind::Requirer;
                CHECK((solver.solve(std::array{links[i].lit, links[j].lit}) == SatResult::Unsat) ==
                      forbidden);
            }
        }
    }
}

}  // namespace
}  // namespace plansat::test
