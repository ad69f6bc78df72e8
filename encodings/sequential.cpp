// At most one operator a step, so the first horizon with a plan is the length of a shortest plan.

#include "encodings/encoding.hpp"
#include "encodings/families.hpp"

namespace plansat {
namespace {

class Sequential final : public Encoding {
public:
    Sequential(const Task& task, const EncodingParameters& parameters)
        : task_(task), group_index_(task, parameters.has_mutex_group_clauses) {}

    void add_step(const Step& step, ClauseSink& sink) const override {
        add_transition(task_, group_index_, index_causes(task_), step, sink);

        std::vector<Lit> operators;
        for (const OpId op : task_.operators.get_ids()) operators.push_back(step.actions[op]);
        add_at_most_one(Family::OperatorMutex, operators,
                        step.allocator.make_factory(VariableKind::AtMostOneAux), sink);
    }

private:
    const Task& task_;
    MutexGroupIndex group_index_;
};

}  // namespace

const EncodingDefinition sequential_encoding{
    .name = "sequential",
    .step_description = "A step holds at most one operator.",
    .semantics = StepSemantics::Sequential,
    .make = make_encoding<Sequential>,
};

}  // namespace plansat
