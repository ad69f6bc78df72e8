#pragma once

#include <span>
#include <vector>

#include "task/task.hpp"

namespace plansat {

/// Sorts `literals` from index `first` on and removes duplicates. Returns false if two are complementary.
bool normalize(std::vector<Literal>& literals, std::size_t first = 0);

/// Builds operators that satisfy the invariants of `Task` from effects that may repeat or conflict. An add
/// overrides a delete, and effects that cannot change the state are omitted.
class OperatorBuilder {
public:
    void clear();
    void add_effect(Literal result) { effects_.push_back(result); }
    /// `condition` must be normalized.
    void add_effect(std::span<const Literal> condition, Literal result);

    /// Adds an operator with the accumulated effects to `task`, or returns false if it would change nothing.
    /// `precondition` must be normalized.
    bool build(Task& task, Operator op, std::span<const Literal> precondition);

private:
    struct PendingEffect {
        Literal result;
        std::size_t first;
        std::size_t size;
    };

    void simplify_conditions(std::span<const Literal> precondition);

    std::vector<Literal> effects_;
    std::vector<PendingEffect> conditional_effects_;
    std::vector<Literal> conditions_;

    // The three lists above, simplified under the precondition passed to `build`.
    std::vector<Literal> simplified_effects_;
    std::vector<PendingEffect> simplified_conditional_effects_;
    std::vector<Literal> simplified_conditions_;
};

}  // namespace plansat
