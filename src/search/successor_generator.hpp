// Finds the applicable operators by a walk through a trie of their preconditions (after Helmert 2006).
#pragma once

#include "task/selection.hpp"
#include "util/work.hpp"

namespace plansat {

class SuccessorGenerator {
public:
    explicit SuccessorGenerator(const Task& task, const Flags<OpId>& omitted);

    /// Replaces `ops` by the operators applicable in `state`, and returns the work that it took.
    Work generate_applicable_operators(const State& state, std::vector<OpId>& ops) const;

private:
    /// The trie is laid out in preorder, so that a walk only moves forward.
    struct Node {
        Literal test;
        std::uint32_t skip = 0;  ///< the node after this subtree
        std::uint32_t first_op =
            0;  ///< the operators whose last test this is end at the next node's `first_op`
    };
    struct Subtree {
        std::uint32_t first = 0;
        std::uint32_t last = 0;
    };

    void add_trie(const JaggedArray<OpId, Literal>& tests, std::span<const OpId> ops);
    std::size_t collect_applicable(Subtree nodes, const State& state, std::vector<OpId>& ops) const;

    std::vector<Node> nodes_;
    std::vector<OpId> ops_;
    std::vector<OpId> unconditional_;
    IdVector<FactId, Subtree> by_fact_;  ///< for the operators whose first test is that this fact is true
    Subtree negative_;                   ///< for those that only test for false facts
};

}  // namespace plansat
