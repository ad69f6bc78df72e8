// Forall-step plans: the operators of a step are valid in every order (Rintanen, Heljanko and Niemelä 2006).
//
// The paper uses two chains for each literal, one in each direction. One is enough if it lists first the
// operators that only disable the literal, then those that read and disable it, then those that only read it:
// every interfering pair is then a disabler before a reader.

#include <cassert>

#include "encodings/encoding.hpp"
#include "encodings/families.hpp"
#include "encodings/interference.hpp"

namespace plansat {
namespace {

class Forall final : public Encoding {
public:
    Forall(const Task& task, const EncodingParameters& parameters)
        : task_(task), group_index_(task, parameters.has_mutex_group_clauses) {}

    void add_step(const Step& step, ClauseSink& sink) const override {
        const JaggedArray<Literal, CauseId> causes = index_causes(task_);
        add_transition(task_, group_index_, causes, step, sink);

        const JaggedArray<Literal, OpId> readers = index_readers(task_, DependencyScope::All);
        for (const Literal literal : task_.get_literals()) {
            add_chains(literal, causes[~literal], readers[literal], step, sink);
        }
        add_operator_groups(task_, step, sink);
    }

private:
    void add_chains(Literal literal, std::span<const CauseId> disablers, std::span<const OpId> readers,
                    const Step& step, ClauseSink& sink) const {
        assert(std::ranges::is_sorted(readers));
        std::vector<ChainLink> chain;
        std::vector<ChainLink> disabling_readers;
        std::vector<ChainLink> pure_readers;
        bool has_conditional_disabler = false;
        auto disabler = disablers.begin();
        const auto take_disabler = [&] {
            return ChainLink{ChainLink::Kind::Disabler, step.actions[*disabler++]};
        };
        for (const OpId reader : readers) {
            while (disabler != disablers.end() && get_operator(task_, *disabler) < reader)
                chain.push_back(take_disabler());
            const auto is_reader_disabler = [&] {
                return disabler != disablers.end() && get_operator(task_, *disabler) == reader;
            };
            (is_reader_disabler() ? disabling_readers : pure_readers)
                .push_back({ChainLink::Kind::Requirer, step.actions[reader]});
            while (is_reader_disabler()) {
                has_conditional_disabler = has_conditional_disabler || disabler->index() != reader.index();
                disabling_readers.push_back(take_disabler());
            }
        }
        while (disabler != disablers.end()) chain.push_back(take_disabler());

        chain.append_range(disabling_readers);
        chain.append_range(pure_readers);
        add_literal_chain(group_index_, literal, chain, step, sink);
        // A conditional disabler may run without disabling `literal`, so the reverse order needs a chain too.
        if (has_conditional_disabler)
            add_literal_chain(group_index_, literal, reverse_operators(disabling_readers), step, sink);
    }

    /// Reverses the operators of `links`; each one's read still precedes its disabling effects.
    static std::vector<ChainLink> reverse_operators(const std::vector<ChainLink>& links) {
        assert(links.empty() || links.front().kind == ChainLink::Kind::Requirer);
        std::vector<ChainLink> result;
        for (auto end = links.end(); end != links.begin();) {
            auto start = end - 1;
            while (start->kind != ChainLink::Kind::Requirer) --start;
            result.insert(result.end(), start, end);
            end = start;
        }
        return result;
    }

    const Task& task_;
    MutexGroupIndex group_index_;
};

}  // namespace

const EncodingDefinition forall_encoding{
    .name = "forall",
    .step_description = "A step holds operators that are valid in every order.",
    .semantics = StepSemantics::Forall,
    .make = make_encoding<Forall>,
};

}  // namespace plansat
