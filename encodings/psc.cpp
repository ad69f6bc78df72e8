// PSC, planning as a constraint satisfaction problem: the textbook's families, one clause for each
// constraint.
//
// The textbook has no clauses for deletes and no true-to-false frame axioms, because its proposition mutexes
// make them redundant. Where a task's mutexes do not, this adds the delete, the second frame axiom or the
// operator mutex.

#include "encodings/encoding.hpp"
#include "encodings/families.hpp"
#include "encodings/interference.hpp"
#include "util/bitset.hpp"
#include "util/context.hpp"

namespace plansat {
namespace {

class Psc final : public Encoding {
public:
    Psc(const Task& task, const EncodingParameters& parameters)
        : task_(task),
          as_written_(parameters.as_written),
          group_index_(task, /*has_mutex_group_clauses=*/true) {}

    /// Two exclusive propositions are not both true in a state.
    void add_state(StateVariables current, ClauseSink& sink) const override {
        IdVector<FactId, FactId> paired_with(task_.facts.size());
        for (const FactId fact : task_.facts.get_ids()) {
            for (const GroupId group : group_index_.get_groups(fact)) {
                check_limits(static_cast<Work>(task_.mutex_groups[group].size()));
                for (const FactId other : task_.mutex_groups[group]) {
                    if (other <= fact || std::exchange(paired_with[other], fact) == fact) continue;
                    sink.add(Family::PropositionMutex, ~current[fact], ~current[other]);
                }
            }
        }
    }

    void add_step(const Step& step, ClauseSink& sink) const override {
        add_preconditions(task_, step, sink);
        add_postconditions(task_, group_index_, step, sink,
                           as_written_ ? DeleteClauses::Omitted : DeleteClauses::Included);

        const JaggedArray<Literal, CauseId> causes = index_causes(task_);
        const Bitset negatively_read = find_negatively_read_facts(task_);
        for (const Literal literal : task_.get_literals()) {
            if (task_.is_derived(literal.get_fact())) continue;
            if (literal.is_positive() || (!as_written_ && negatively_read.test(literal.get_fact().index()))) {
                add_frame_axiom(literal, causes[literal], step, sink);
            }
        }

        const JaggedArray<Literal, OpId> readers = index_readers(task_, DependencyScope::All);
        add_exclusive_pairs(task_, as_written_ ? nullptr : &readers, step, sink);
    }

private:
    const Task& task_;
    bool as_written_;
    MutexGroupIndex group_index_;
};

}  // namespace

const EncodingDefinition psc_encoding{
    .name = "psc",
    .step_description = "A step holds operators that are pairwise compatible.",
    .semantics = StepSemantics::Forall,
    .is_textbook = true,
    .supports_as_written = true,
    .keeps_irrelevant_operators = true,
    .make = make_encoding<Psc>,
};

}  // namespace plansat
