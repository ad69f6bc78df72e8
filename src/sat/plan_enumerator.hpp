// Depth-first enumeration of the plans of one horizon, with no permanent clause for any plan.
//
// A subspace is a list of assumptions with one known plan. The solver is asked for a second plan in it, under
// a temporary blocking clause. If there is one, a variable on which the two differ splits the subspace into
// two. So a plan costs two calls, and the stack is never deeper than the number of variables.
#pragma once

#include <vector>

#include "sat/fixed_horizon.hpp"

namespace plansat {

/// Plans are distinct as sequences of sets of actions. Operators with the same name are one action.
class PlanEnumerator {
public:
    /// `formula` must outlive it, and must not break symmetries.
    explicit PlanEnumerator(FixedHorizon& formula);

    /// `Sat` with a new plan, `Unsat` if none is left, or `Unknown` after about `limit` work.
    SatResult find_next_plan(Work limit = Solver::no_limit);
    /// After `Sat`.
    const GroundPlan& get_plan() const { return formula_.get_plan(); }

private:
    /// The sorted indexes in `nodes_` of a plan's actions.
    using Leaves = std::vector<std::size_t>;

    struct Subspace {
        std::size_t depth = 0;  ///< the length of the prefix of `assumptions_` that precedes `decision`
        Lit decision{};         ///< invalid for the whole space
        Leaves known_plan{};
    };

    void add_disjunction_tree(int time, std::span<const std::vector<OpId>> actions);
    std::size_t get_leaf(const GroundPlan& plan, std::size_t index) const;
    Leaves read_leaves() const;
    std::vector<Lit> make_blocking_clause(const Leaves& leaves) const;
    void split_subspace(Leaves new_plan);
    void remove_repeated_actions(const Leaves& leaves);

    FixedHorizon& formula_;
    IdVector<OpId, std::size_t> action_indexes_;
    std::size_t action_count_ = 0;
    /// A binary tree of `2 * action_count_` entries for each step, in which a node is the disjunction of its
    /// children and a leaf is an action. It keeps blocking clauses logarithmic in the number of actions. The
    /// root is entry 1, and the children of entry i are 2i and 2i + 1.
    std::vector<Lit> nodes_;
    bool has_first_plan_ = false;
    std::vector<Subspace> stack_;
    std::vector<Lit> assumptions_;
};

}  // namespace plansat
