#include "search/step_state_space.hpp"

namespace plansat {
namespace {

/// With more steps in one state, the task is parallel enough for SAT to be faster.
constexpr std::size_t max_steps_per_state = 2'000;

}  // namespace

StepStateSpace::StepStateSpace(const std::shared_ptr<const SearchModel>& model, StepTable& steps)
    : task_(model->task), space_(model), steps_(steps) {
    assert(task_.conditional_effects.empty() && task_.axioms.empty());
}

std::span<const OpId> StepStateSpace::generate_applicable_operators() {
    ops_.assign_range(space_.generate_applicable_operators());
    // An operator that changes nothing can be left out of any step.
    std::erase_if(ops_, [&](OpId op) { return current_->holds(task_.effects[op]); });
    std::ranges::sort(ops_);
    applicable_steps_.clear();
    extend_step({}, ops_);
    return applicable_steps_;
}

bool StepStateSpace::falsifies(OpId op, OpId other) const {
    return std::ranges::any_of(task_.effects[op], [&](Literal effect) {
        return std::ranges::contains(task_.preconditions[other], ~effect) ||
               std::ranges::contains(task_.effects[other], ~effect);
    });
}

void StepStateSpace::extend_step(OpId prefix, std::span<const OpId> candidates) {
    std::vector<OpId> compatible;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        if (applicable_steps_.size() + candidates.size() - i > max_steps_per_state) throw TooManySteps();
        const OpId op = candidates[i];
        chosen_.push_back(op);
        const auto [entry, is_new] = step_ids_.try_emplace({prefix, op});
        if (is_new) entry->second = steps_.add(chosen_);
        const OpId step = applicable_steps_.emplace_back(entry->second);
        compatible.clear();
        for (const OpId other : candidates.subspan(i + 1)) {
            if (!falsifies(op, other) && !falsifies(other, op)) compatible.push_back(other);
        }
        const auto work = static_cast<Work>(30 + 15 * (candidates.size() - i));
        work_ += work;
        check_limits(work);
        if (!compatible.empty()) extend_step(step, compatible);
        chosen_.pop_back();
    }
}

const State& StepStateSpace::generate_successor(OpId step) {
    successor_ = *current_;
    apply_operator(successor_, step);
    return successor_;
}

void StepStateSpace::apply_operator(State& state, OpId step) {
    for (const OpId op : steps_[step]) space_.apply_operator(state, op);
}

std::size_t StepStateSpace::get_byte_count() const {
    return space_.get_byte_count() + 2 * steps_.get_values().size_bytes() +
           step_ids_.bucket_count() * (3 * sizeof(OpId) + 1);
}

}  // namespace plansat
