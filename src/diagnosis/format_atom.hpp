#pragma once

#include <span>
#include <string>

#include "datalog/tuples.hpp"

namespace plansat {

/// Formats `(head term ...)` with the objects of `binding`. An unbound variable is written by its name.
inline std::string format_atom(const std::string& head, std::span<const pddl::Term> terms,
                               const datalog::Binding& binding, const pddl::Variables& variables,
                               const pddl::LiftedTask& lifted) {
    std::string text = '(' + head;
    for (const pddl::Term term : terms) {
        const pddl::ObjectId object = datalog::resolve_term(term, binding);
        text.append(" ").append(object.is_valid() ? lifted.objects[object].name
                                                  : variables[term.variable].name);
    }
    return text + ')';
}

}  // namespace plansat
