// The type hierarchy, and the typed lists `a b - t c - u` that declare names.
#pragma once

#include "pddl/reader_state.hpp"

namespace plansat::pddl {

struct TypedName {
    Symbol name;
    Expr expr;
    TypeId type;  ///< invalid after an error in the type, which has been reported
};

enum class NameKind { Constant, Variable };

std::vector<TypedName> read_typed_names(ReaderState& state, ExprRange items, NameKind kind);

/// Declares `object` and the types of all `:types` sections.
void read_types(ReaderState& state, std::span<const Expr> sections);

/// Whether an object declared with `type` belongs to `expected_type`. True if either id is invalid.
bool is_subtype(ReaderState& state, TypeId type, TypeId expected_type);

/// Fills `Type::objects`.
void assign_objects_to_types(ReaderState& state);

}  // namespace plansat::pddl
