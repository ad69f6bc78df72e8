#pragma once

#include "datalog/database.hpp"

namespace plansat::datalog {

/// A possibly negated atom of the lifted task.
struct LiftedLiteral {
    const pddl::Atom* atom = nullptr;
    bool positive = true;
    bool is_equality = false;  ///< compares the two terms of `atom`

    LiftedLiteral operator~() const { return {atom, !positive, is_equality}; }
};

/// Whether `literal` has the same value in every state: an equality, or an atom of a static relation.
inline bool is_rigid(LiftedLiteral literal, const Database& database) {
    return literal.is_equality || database[literal.atom->predicate].is_static;
}

}  // namespace plansat::datalog
