#pragma once

#include <optional>

#include "task/task.hpp"

namespace plansat {

struct Subtask {
    Task task;
    IdVector<OpId, OpId> original_operators;
};

/// A subset of a task's operators, in insertion order.
class OperatorSubset {
public:
    explicit OperatorSubset(const Task& task);

    void clear();
    void add(OpId op);
    /// Returns the last index of `op`, after appending `op` (possibly again) unless that index exceeds
    /// `index`. Indexes start at 1.
    std::size_t add_after(std::size_t index, OpId op);
    /// The number of distinct operators.
    std::size_t size() const { return size_; }

    /// Builds the task of reaching `goal` from `start` with only these operators, in time linear in the
    /// subtask's size. It has the facts that they change and the derived facts that they read; any other fact
    /// keeps its value in `start`. Returns nothing if such a constant fact contradicts `goal`.
    std::optional<Subtask> build_subtask(const State& start, std::span<const Literal> goal);

private:
    void include_fact(FactId fact);
    void include_derived_facts(std::span<const Literal> literals);
    /// Assigns the subtask's fact ids, and returns the axioms that it requires.
    std::vector<AxiomId> select_facts(std::span<const Literal> goal);
    /// Returns false if one of `literals` is constantly false in the subtask.
    bool translate(std::span<const Literal> literals, const State& start, std::vector<Literal>& result) const;
    Literal translate(Literal literal) const {
        return {local_ids_[literal.get_fact()], literal.is_positive()};
    }

    const Task& task_;
    JaggedArray<FactId, AxiomId> axioms_by_head_;
    std::vector<OpId> operators_;
    IdVector<OpId, std::uint32_t> last_index_;  ///< 0 if the operator is absent
    std::size_t size_ = 0;
    std::vector<FactId> included_facts_;
    IdVector<FactId, FactId> local_ids_;
};

}  // namespace plansat
