#include "task/operator_builder.hpp"

#include <algorithm>
#include <cassert>

namespace plansat {
namespace {

bool has_same_fact(Literal a, Literal b) { return a.get_fact() == b.get_fact(); }

bool contains_literal(std::span<const Literal> sorted, Literal literal) {
    return std::ranges::binary_search(sorted, literal);
}

}  // namespace

bool normalize(std::vector<Literal>& literals, std::size_t first) {
    assert(first <= literals.size());
    const auto start = [&] { return literals.begin() + static_cast<std::ptrdiff_t>(first); };
    std::sort(start(), literals.end());
    literals.erase(std::unique(start(), literals.end()), literals.end());
    return std::adjacent_find(start(), literals.end(), has_same_fact) == literals.end();
}

void OperatorBuilder::clear() {
    effects_.clear();
    conditional_effects_.clear();
    conditions_.clear();
}

void OperatorBuilder::add_effect(std::span<const Literal> condition, Literal result) {
    assert(std::ranges::is_sorted(condition));
    conditional_effects_.push_back({result, conditions_.size(), condition.size()});
    conditions_.append_range(condition);
}

void OperatorBuilder::simplify_conditions(std::span<const Literal> precondition) {
    simplified_conditional_effects_.clear();
    simplified_conditions_.clear();
    for (const PendingEffect& effect : conditional_effects_) {
        const std::size_t first = simplified_conditions_.size();
        bool is_satisfiable = true;
        for (const Literal literal : std::span(conditions_).subspan(effect.first, effect.size)) {
            if (contains_literal(precondition, ~literal)) is_satisfiable = false;
            if (!contains_literal(precondition, literal)) simplified_conditions_.push_back(literal);
        }
        if (!is_satisfiable) continue;
        if (simplified_conditions_.size() == first) {
            simplified_effects_.push_back(effect.result);
        } else {
            simplified_conditional_effects_.push_back(
                {effect.result, first, simplified_conditions_.size() - first});
        }
    }
}

bool OperatorBuilder::build(Task& task, Operator op, std::span<const Literal> precondition) {
    assert(std::ranges::is_sorted(precondition));
    simplified_effects_ = effects_;
    simplify_conditions(precondition);
    // An add sorts before the delete of its fact, so it is the one that stays.
    std::ranges::sort(simplified_effects_);
    simplified_effects_.erase(
        std::unique(simplified_effects_.begin(), simplified_effects_.end(), has_same_fact),
        simplified_effects_.end());
    std::erase_if(simplified_conditional_effects_, [&](const PendingEffect& effect) {
        return contains_literal(simplified_effects_, make_positive(effect.result.get_fact())) ||
               contains_literal(simplified_effects_, effect.result);
    });
    std::erase_if(simplified_effects_,
                  [&](Literal literal) { return contains_literal(precondition, literal); });
    if (simplified_effects_.empty() && simplified_conditional_effects_.empty()) return false;

    task.add_operator(op, precondition, simplified_effects_);
    for (const PendingEffect& effect : simplified_conditional_effects_) {
        task.add_conditional_effect(std::span(simplified_conditions_).subspan(effect.first, effect.size),
                                    effect.result);
    }
    return true;
}

}  // namespace plansat
