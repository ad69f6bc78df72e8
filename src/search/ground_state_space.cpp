#include "search/ground_state_space.hpp"

#include <cassert>

namespace plansat {

GroundStateSpace::GroundStateSpace(std::shared_ptr<const SearchModel> model, CostType costs)
    : model_(std::move(model)),
      task_(model_->task),
      costs_(costs),
      simulator_(task_),
      registry_(model_->packer.get_word_count()),
      packed_(model_->packer.get_word_count()),
      current_(task_.initial),
      axiom_work_(static_cast<Work>(5 * task_.axioms.size() + 2 * task_.axiom_bodies.get_values().size())) {}

StateInsertion GroundStateSpace::insert_state(const State& state) {
    if (current_id_.is_valid()) {
        std::ranges::copy(registry_.get_state(current_id_), packed_.begin());
        model_->packer.repack(current_, state, packed_);
    } else {
        model_->packer.pack(state, packed_);
    }
    const StateInsertion insertion = registry_.insert(packed_);
    work_ += static_cast<Work>(70 + state.get_words().size() + 2 * packed_.size());
    if (insertion.is_new) work_ += static_cast<Work>(80 + 6 * packed_.size());
    return insertion;
}

const State& GroundStateSpace::load_state(StateId id) {
    assert(id.is_valid());
    if (std::exchange(current_id_, id) == id) return current_;
    model_->packer.unpack(registry_.get_state(id), current_);
    simulator_.derive(current_);
    work_ += static_cast<Work>(40 + 3 * model_->packer.get_field_count()) + axiom_work_;
    return current_;
}

std::span<const OpId> GroundStateSpace::generate_applicable_operators() {
    assert(current_id_.is_valid());
    work_ += model_->successors.generate_applicable_operators(current_, applicable_);
    return applicable_;
}

const State& GroundStateSpace::generate_successor(OpId op) {
    assert(current_id_.is_valid() && simulator_.is_applicable(current_, op));
    successor_ = current_;
    simulator_.apply(successor_, op);
    const Work work = static_cast<Work>(25 + 4 * task_.get_conditional_effects(op).size()) + axiom_work_;
    work_ += work;
    // One expansion can have a million successors.
    check_limits(work);
    return successor_;
}

void GroundStateSpace::apply_operator(State& state, OpId op) {
    assert(simulator_.is_applicable(state, op));
    simulator_.apply(state, op);
    const auto work = static_cast<Work>(40 + state.get_words().size() + 4 * task_.axioms.size());
    work_ += work;
    check_limits(work);
}

void GroundStateSpace::clear() {
    registry_ = StateRegistry(packed_.size());
    current_id_ = {};
}

}  // namespace plansat
