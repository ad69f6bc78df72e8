// Weak stubborn sets, grown literal by literal (Röger, Helmert, Seipp and Sievers 2020). Of operators that
// commute, they try one order. Every cheapest plan has a permutation that survives.
#pragma once

#include "search/pruning.hpp"
#include "search/search_model.hpp"

namespace plansat {

/// Prunes nothing on tasks with conditional effects or axioms, and disables itself where it prunes little.
class StubbornSets : public NoPruning {
public:
    explicit StubbornSets(const SearchModel& model);

    /// Removes from `applicable` the operators outside the stubborn set. `state` is not a goal.
    void prune_operators(const State& state, std::vector<OpId>& applicable, Work& work);

private:
    enum class Role : std::uint8_t { Achiever, Consumer };

    void enqueue_operators(Role role, Literal literal);
    void enqueue_enabling_set(const State& state, std::span<const Literal> condition);
    void add_operator(const State& state, OpId op);

    const Task& task_;
    bool is_active_;
    std::array<JaggedArray<Literal, OpId>, 2> ops_by_role_;
    std::array<Flags<Literal>, 2> is_enqueued_;
    Flags<OpId> is_stubborn_;
    std::vector<std::span<const OpId>> queue_;
    std::size_t stubborn_applicable_count_ = 0;
    std::int64_t call_count_ = 0;
    std::size_t applicable_count_ = 0;
    std::size_t unpruned_count_ = 0;
};

}  // namespace plansat
