// Extracts a window of a plan as a subtask.
#pragma once

#include "task/operator_subset.hpp"
#include "task/simulator.hpp"
#include "util/work.hpp"

namespace plansat {

/// A suffix of a plan, reordered into three segments that are applicable in this order.
struct Window {
    std::vector<OpId> prefix;  ///< independent of the operators of `inside` that preceded them
    std::vector<OpId> inside;
    std::vector<OpId> suffix;
};

class WindowExtractor {
public:
    explicit WindowExtractor(const Task& task);

    /// The window has the first of `ops` and those that depend on it, `length` at most.
    Window extract_window(std::span<const OpId> ops, std::size_t length);

    /// The task of reaching, from the state after `start` and `window.prefix`, any state from which
    /// `window.suffix` reaches the goal. Its operators change only facts that the window changes, apart from
    /// up to `extra_count` that also change others.
    Subtask build_subtask(State start, const Window& window, std::size_t extra_count);

    Work take_work() { return std::exchange(work_, 0); }

private:
    template <class Visit>
    void for_each_read(OpId op, const Visit& visit) const;
    template <class Visit>
    void for_each_write(OpId op, const Visit& visit) const;
    void fill_subset(std::span<const OpId> inside, std::size_t extra_count);
    std::vector<Literal> regress_goal(std::span<const OpId> suffix, const State& state);

    const Task& task_;
    Simulator simulator_;
    OperatorSubset subset_;
    JaggedArray<FactId, OpId> writers_;
    State axiom_inputs_;  ///< the basic facts that an axiom reads
    IdVector<OpId, std::uint32_t> written_counts_;
    Work work_;
};

}  // namespace plansat
