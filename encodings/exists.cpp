// Exists-step plans: the operators of a step all apply in its first state, and are valid in one fixed order
// (Rintanen, Heljanko and Niemelä 2006). A truck can then be loaded and drive off in one step.

#include "encodings/encoding.hpp"
#include "encodings/families.hpp"
#include "encodings/interference.hpp"

namespace plansat {
namespace {

class Exists final : public Encoding {
public:
    Exists(const Task& task, const EncodingParameters& parameters)
        : task_(task),
          group_index_(task, parameters.has_mutex_group_clauses),
          readers_(index_readers(task, DependencyScope::All)),
          order_(compute_disabling_order(task, readers_)) {}

    void add_step(const Step& step, ClauseSink& sink) const override {
        add_transition(task_, group_index_, index_causes(task_), step, sink);
        add_ordered_chains(task_, group_index_, readers_, order_, step, sink);
        add_operator_groups(task_, step, sink);
    }

    std::span<const OpId> get_order() const override { return order_; }

private:
    const Task& task_;
    MutexGroupIndex group_index_;
    JaggedArray<Literal, OpId> readers_;
    std::vector<OpId> order_;
};

}  // namespace

const EncodingDefinition exists_encoding{
    .name = "exists",
    .step_description = "A step holds operators that are valid in one fixed order.",
    .semantics = StepSemantics::Exists,
    .make = make_encoding<Exists>,
};

}  // namespace plansat
