#include <set>
#include <sstream>

#include "cli/cli_fixture.hpp"

namespace plansat::test {
namespace {

using Clauses = std::vector<std::vector<int>>;

/// Skips comments, the header and deletions.
Clauses parse_clauses(const std::string& text) {
    Clauses clauses;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        if (std::string_view("cpd").contains(line[0])) continue;
        std::istringstream numbers(line);
        clauses.emplace_back();
        for (int literal = 0; numbers >> literal && literal != 0;) clauses.back().push_back(literal);
    }
    return clauses;
}

/// Whether unit propagation alone finds a conflict once the lemma is false.
bool is_implied_by_propagation(const Clauses& clauses, const std::vector<int>& lemma) {
    std::set<int> falsified(std::from_range, lemma);
    for (bool changed = true; changed;) {
        changed = false;
        for (std::vector<int> open : clauses) {
            std::erase_if(open, [&](int literal) { return falsified.contains(literal); });
            if (open.empty()) return true;
            if (open.size() == 1) changed = falsified.insert(-open.front()).second || changed;
        }
    }
    return false;
}

bool is_refutation(Clauses formula, const Clauses& proof) {
    for (const std::vector<int>& lemma : proof) {
        if (!is_implied_by_propagation(formula, lemma)) return false;
        formula.push_back(lemma);
    }
    return is_implied_by_propagation(formula, {});
}

}  // namespace

TEST_CASE_FIXTURE(CliFixture, "a proof refutes its formula step by step") {
    REQUIRE(run("plansat solve puzzle.json --encoding psc --proof .").code == 0);
    for (int horizon = 0; horizon <= 4; ++horizon) {
        const Clauses formula = parse_clauses(read(std::format("horizon-{}.cnf", horizon)));
        CHECK(is_refutation(formula, parse_clauses(read(std::format("horizon-{}.drat", horizon)))));
    }
    CHECK_FALSE(is_refutation(parse_clauses(read("horizon-4.cnf")), {}));
}

}  // namespace plansat::test
