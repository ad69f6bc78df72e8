#pragma once

#include <vector>

#include "cnf/clause_sink.hpp"

namespace plansat {

/// Drops the clauses that known unit literals satisfy. The units come from one pass of unit propagation over
/// the clauses in the order of their arrival. In the first steps, where few operators are applicable, they
/// satisfy most clauses.
class SatisfiedClauseFilter {
public:
    /// Returns false if a unit literal satisfies `clause`, so that the solver does not need it.
    bool filter_clause(Clause clause) {
        Lit unassigned_literal;
        int unassigned_count = 0;
        for (const Lit lit : clause) {
            const auto variable = static_cast<std::size_t>(lit.get_variable());
            if (variable >= values_.size()) values_.resize(2 * variable, Value::Unassigned);
            if (values_[variable] == get_satisfying_value(lit)) return false;
            if (values_[variable] != Value::Unassigned) continue;
            unassigned_literal = lit;
            ++unassigned_count;
        }
        if (unassigned_count == 1)
            values_[static_cast<std::size_t>(unassigned_literal.get_variable())] =
                get_satisfying_value(unassigned_literal);
        return true;
    }

private:
    enum class Value : std::uint8_t { Unassigned, True, False };
    static Value get_satisfying_value(Lit lit) { return lit.is_positive() ? Value::True : Value::False; }

    std::vector<Value> values_;
};

}  // namespace plansat
