// The planning graph as a formula: Kautz and Selman, "Unifying SAT-based and graph-based planning" (1999).
//
// A fact needs an operator or its no-op in the step before. Each time has only the facts and operators of
// its layer, and the layer's mutexes. Competing needs get no clauses: they follow from those mutexes.

#include "analysis/planning_graph.hpp"
#include "encodings/encoding.hpp"
#include "encodings/families.hpp"
#include "encodings/interference.hpp"
#include "util/bitset.hpp"
#include "util/context.hpp"

namespace plansat {
namespace {

class Graphplan final : public Encoding {
public:
    Graphplan(const Task& task, const EncodingParameters& /*parameters*/) : task_(task), graph_(task) {}

    void add_step(const Step& step, ClauseSink& sink) const override {
        add_preconditions(task_, step, sink);
        add_postconditions(task_, MutexGroupIndex(task_, /*has_mutex_group_clauses=*/false), step, sink);

        const JaggedArray<Literal, CauseId> causes = index_causes(task_);
        const Bitset negatively_read = find_negatively_read_facts(task_);
        for (const FactId fact : task_.facts.get_ids()) {
            if (task_.is_derived(fact)) continue;
            const Lit no_op = step.allocator.allocate(VariableKind::NoOp, fact.index());
            sink.add(Family::Precondition, ~no_op, step.current[fact]);
            sink.add(Family::Postcondition, ~no_op, step.next[fact]);
            sink.add(Family::Frame, ~step.next[fact], no_op,
                     step.actions.any_of(causes[make_positive(fact)]));
            if (negatively_read.test(fact.index()))
                add_frame_axiom(make_negative(fact), causes[make_negative(fact)], step, sink);
        }

        const JaggedArray<Literal, OpId> readers = index_readers(task_, DependencyScope::All);
        add_exclusive_pairs(task_, &readers, step, sink);
    }

    void add_state_layer(int time, StateVariables current, ClauseSink& sink) override {
        if (time == 0) return;  // the initial state fixes every fact
        const PlanningGraph::Layer& layer = graph_.get_layer(time);
        std::vector<FactId> present;
        for (const FactId fact : task_.facts.get_ids()) {
            if (!layer.contains(fact)) {
                sink.add(Family::Graph, ~current[fact]);
                continue;
            }
            check_limits(static_cast<Work>(present.size()));
            for (const FactId other : present) {
                if (layer.are_mutex(fact, other))
                    sink.add(Family::PropositionMutex, ~current[other], ~current[fact]);
            }
            present.push_back(fact);
        }
    }

    void add_step_layer(int time, ActionVariables actions, ClauseSink& sink) override {
        const std::vector<OpId>& present = graph_.get_layer(time).operators;
        for (const OpId op : task_.operators.get_ids()) {
            if (!std::ranges::binary_search(present, op)) sink.add(Family::Graph, ~actions[op]);
        }
    }

    int find_first_repeating_step(int horizon) override {
        int time = 0;
        while (time < horizon && !graph_.has_levelled_off(time)) ++time;
        return time;
    }

private:
    const Task& task_;
    PlanningGraph graph_;
};

}  // namespace

const EncodingDefinition graphplan_encoding{
    .name = "graphplan",
    .step_description = "A step holds compatible operators of its layer of the planning graph.",
    .semantics = StepSemantics::Forall,
    .is_textbook = true,
    .has_layers = true,
    .make = make_encoding<Graphplan>,
};

}  // namespace plansat
