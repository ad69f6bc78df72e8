// Clauses that prevent operators from sharing a step.
#pragma once

#include "encodings/dependencies.hpp"
#include "encodings/mutex_group_index.hpp"

namespace plansat {

/// One clause for each pair of operators that the model declares exclusive or, given `readers`, that
/// interfere.
void add_exclusive_pairs(const Task& task, const JaggedArray<Literal, OpId>* readers, const Step& step,
                         ClauseSink& sink);

/// At most one operator of each declared group, in a linear number of clauses.
void add_operator_groups(const Task& task, const Step& step, ClauseSink& sink);

/// The chain over the disablers and readers of `literal`, without the pairs that a mutex group already
/// excludes.
void add_literal_chain(const MutexGroupIndex& group_index, Literal literal, std::span<const ChainLink> links,
                       const Step& step, ClauseSink& sink);

/// No operator depends on a literal that an earlier operator in `order` falsifies.
void add_ordered_chains(const Task& task, const MutexGroupIndex& group_index,
                        const JaggedArray<Literal, OpId>& readers, std::span<const OpId> order,
                        const Step& step, ClauseSink& sink);

}  // namespace plansat
