// The incremental totalizer (Martins, Joshi, Manquinho and Lynce 2014): a unary counter over a binary tree,
// whose outputs are encoded only when they are requested.
#pragma once

#include <vector>

#include "cnf/clause_sink.hpp"
#include "cnf/exclusion.hpp"

namespace plansat {

class Totalizer {
public:
    explicit Totalizer(std::vector<Lit> inputs) : inputs_(std::move(inputs)) {}

    std::size_t get_input_count() const { return inputs_.size(); }
    /// A literal that is implied if at least `count` inputs are true, and that is otherwise unconstrained.
    /// Requires `1 <= count <= get_input_count()`.
    Lit encode_at_least(std::size_t count, const VariableFactory& make_variable, ClauseSink& sink);

private:
    void extend_node(std::size_t node, std::size_t count, const VariableFactory& make_variable,
                     ClauseSink& sink);

    std::vector<Lit> inputs_;
    /// The outputs of each node. The root is node 1, the children of node i are 2i and 2i + 1, and the second
    /// half are the inputs.
    std::vector<std::vector<Lit>> outputs_;
};

}  // namespace plansat
