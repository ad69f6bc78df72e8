#include "cnf/implication.hpp"

namespace plansat {
namespace {

bool is_premise(Family family, Clause clause, std::size_t index) {
    if (clause.size() == 1) return false;
    switch (family) {
        case Family::Frame: return index < (clause.size() > 2 ? 2 : 1);
        case Family::Trigger: return index != 1;
        case Family::Axiom: return clause.front().is_positive() ? index != 0 : index == 0;
        case Family::PropositionMutex:
        case Family::OperatorMutex:
        case Family::DeadEnd:
        case Family::Landmark:
        case Family::Invariant: return !clause[index].is_positive();
        default: return index == 0;
    }
}

}  // namespace

Implication to_implication(Family family, Clause clause) {
    Implication result{family};
    for (std::size_t index = 0; index < clause.size(); ++index) {
        if (is_premise(family, clause, index)) {
            result.premises.push_back(~clause[index]);
        } else {
            result.conclusions.push_back(clause[index]);
        }
    }
    // The premises of a frame axiom are listed in chronological order.
    if (family == Family::Frame && result.premises.size() == 2) {
        std::swap(result.premises[0], result.premises[1]);
    }
    return result;
}

void write_implication(const Implication& implication, Notation notation,
                       const std::function<void(Lit)>& append_variable, std::string& text) {
    const auto join = [&](Clause lits, std::string_view separator) {
        for (const Lit& lit : lits) {
            if (&lit != lits.data()) text += separator;
            if (!lit.is_positive()) text += "not ";
            append_variable(Lit(lit.get_variable()));
        }
    };
    if (implication.conclusions.empty()) {
        text += implication.premises.empty() ? "not (true" : "not (";
        join(implication.premises, notation.conjunction);
        text += ')';
        return;
    }
    join(implication.premises, notation.conjunction);
    if (!implication.premises.empty()) text += " -> ";
    join(implication.conclusions, notation.disjunction);
}

}  // namespace plansat
