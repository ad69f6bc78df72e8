#include "grounding/progress.hpp"

#include <format>

#include "util/text.hpp"

namespace plansat {

void GroundingProgress::start(const pddl::LiftedTask& lifted) {
    const std::scoped_lock lock(mutex_);
    lifted_ = &lifted;
    subject_.clear();
    largest_action_ = LargestAction{{}, 0};
}

void GroundingProgress::set_subject(std::string subject) {
    const std::scoped_lock lock(mutex_);
    subject_ = std::move(subject);
}

std::string GroundingProgress::describe() const {
    const std::scoped_lock lock(mutex_);
    std::vector<std::string> clauses;
    if (!subject_.empty()) clauses.push_back("grounding had reached " + subject_);
    if (const LargestAction largest = largest_action_; largest.action.is_valid()) {
        const pddl::Action& action = lifted_->actions[largest.action];
        std::string clause = std::format("action {} has the most instances, at least {}",
                                         quote_text(action.name), largest.instance_count);
        if (action.parameter_count > 0) {
            clause += std::format(" ({})",
                                  grounding::describe_variable_domains(
                                      *lifted_, std::span(action.variables).first(action.parameter_count)));
        }
        clauses.push_back(std::move(clause));
    }
    return join(clauses, "; ");
}

std::string grounding::describe_variable_domains(const pddl::LiftedTask& lifted,
                                                 std::span<const pddl::Variable> variables) {
    std::vector<std::string> ranges;
    for (const pddl::Variable& variable : variables) {
        ranges.push_back(std::format("{}: {}", variable.name,
                                     format_count(lifted.types[variable.type].objects.size(), "object")));
    }
    return join(ranges, ", ");
}

}  // namespace plansat
