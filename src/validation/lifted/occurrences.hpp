// The ground atoms that occur in a formula or an effect, independently of the state.
#pragma once

#include <set>

#include "validation/lifted/atom_table.hpp"
#include "validation/plan_simulator.hpp"

namespace plansat::lifted {

/// The values of the variables of one action, axiom or goal. An invalid object marks an unbound variable.
struct Binding {
    const pddl::Variables* variables = nullptr;
    IdVector<pddl::VariableId, ObjectId> values;
};

/// Collects values of basic atoms that can change. An unbound variable ranges over its type.
class OccurrenceCollector {
public:
    OccurrenceCollector(const pddl::LiftedTask& task, AtomTable& atoms) : task_(task), atoms_(atoms) {}

    void add_atom(const pddl::Atom& atom, bool value, Binding& binding);
    /// Each literal of the formula's negation normal form, and of the axioms of its derived atoms.
    void add_reads(const pddl::Formula& formula, bool value, Binding& binding);
    /// The literals that the formula implies through conjunctions and universal quantifiers alone.
    void add_required(const pddl::Formula& formula, bool value, Binding& binding);

    std::vector<AtomValue> take_values();

private:
    void add_axiom_reads(AtomValue derived);

    const pddl::LiftedTask& task_;
    AtomTable& atoms_;
    std::vector<AtomValue> values_;
    std::set<AtomValue> seen_derived_;
    std::vector<AtomValue> open_derived_;
};

}  // namespace plansat::lifted
