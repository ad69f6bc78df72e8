#pragma once

#include <optional>
#include <vector>

#include "analysis/symmetry.hpp"
#include "task/selection.hpp"
#include "util/hash.hpp"

namespace plansat {

/// Decides whether swapping two words in all names is a symmetry, examining only the affected parts of the
/// task. Hashes find the image of each fact, operator and axiom; an exact comparison then confirms it.
class SwapChecker {
public:
    explicit SwapChecker(const Task& task);

    std::optional<Swap> check_swap(WordId a, WordId b);
    /// All work so far, including the set-up.
    Work get_work() const { return work_; }

private:
    /// A canonical serialization of a part of the task under the current swap.
    using Code = std::vector<std::uint64_t>;

    void index_users();
    std::size_t hash_swapped_name(NameId name) const;
    void append_literals(std::span<const Literal> literals, Code& code);
    void append_sorted(std::vector<Code>& parts, Code& code);
    void encode(OpId op, Code& code);
    void encode(AxiomId axiom, Code& code);
    std::size_t compute_key(FactId fact);
    std::size_t compute_key(OpId op, const Code& code) const;

    bool map_fact(FactId fact, Swap& swap);
    bool map_facts(Swap& swap);
    bool map_operator(OpId op, Swap& swap);
    bool map_operators(Swap& swap);
    bool preserves_axioms(const Swap& swap);
    bool preserves_operator_groups() const;
    template <class I>
    bool matches_unmapped(I id);

    const Task& task_;
    Flags<Literal> is_goal_;
    std::vector<FactId> auxiliary_facts_;
    JaggedArray<WordId, FactId> facts_by_argument_;
    JaggedArray<WordId, OpId> operators_by_argument_;
    JaggedArray<FactId, OpId> operators_using_;
    JaggedArray<FactId, AxiomId> axioms_using_;
    HashMap<std::size_t, FactId> fact_by_key_;
    HashMap<std::size_t, OpId> operator_by_key_;
    HashMap<std::size_t, AxiomId> axiom_by_key_;

    // The current swap. An invalid image stands for the identity.
    WordId a_;
    WordId b_;
    IdVector<FactId, FactId> fact_images_;
    IdVector<OpId, OpId> operator_images_;
    bool is_mapping_ = false;

    Code code_;
    Code unmapped_code_;
    Work work_ = 0;
};

}  // namespace plansat
