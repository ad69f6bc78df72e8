#pragma once

#include <map>

#include "cnf/clause_sink.hpp"

namespace plansat::test {

class FamilyCounter final : public ClauseSink {
public:
    void receive_clause(Family family, Clause /*clause*/) override { ++counts[family]; }
    std::map<Family, int> counts;
};

}  // namespace plansat::test
