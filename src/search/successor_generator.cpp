#include "search/successor_generator.hpp"

namespace plansat {
namespace {

/// Each precondition with its most selective tests first: a fact of a large mutex group is seldom true, and a
/// negative literal nearly always holds.
JaggedArray<OpId, Literal> order_tests(const Task& task) {
    IdVector<Literal, std::size_t> selectivity(task.get_literal_count());
    for (const FactId fact : task.facts.get_ids()) selectivity[make_positive(fact)] = 1;
    for (const GroupId group : task.mutex_groups.get_ids()) {
        for (const FactId fact : task.mutex_groups[group]) {
            selectivity[make_positive(fact)] =
                std::max(selectivity[make_positive(fact)], task.mutex_groups[group].size());
        }
    }
    JaggedArray<OpId, Literal> tests;
    tests.reserve(task.operators.size(), task.preconditions.get_values().size());
    std::vector<Literal> row;
    for (const OpId op : task.operators.get_ids()) {
        row.assign_range(task.preconditions[op]);
        std::ranges::sort(row, [&](Literal a, Literal b) {
            return selectivity[a] != selectivity[b] ? selectivity[a] > selectivity[b] : a < b;
        });
        tests.add(row);
    }
    return tests;
}

}  // namespace

SuccessorGenerator::SuccessorGenerator(const Task& task, const Flags<OpId>& omitted)
    : by_fact_(task.facts.size()) {
    const JaggedArray<OpId, Literal> tests = order_tests(task);
    const auto by_first_test =
        JaggedArray<Literal, OpId>::group_by(task.get_literal_count(), [&](const auto& emit) {
            for (const OpId op : tests.get_ids()) {
                if (omitted[op] == 0 && !tests[op].empty()) emit(tests[op].front(), op);
            }
        });
    for (const OpId op : tests.get_ids()) {
        if (omitted[op] == 0 && tests[op].empty()) unconditional_.push_back(op);
    }
    const auto get_node_count = [&] { return static_cast<std::uint32_t>(nodes_.size()); };
    for (const FactId fact : task.facts.get_ids()) {
        by_fact_[fact].first = get_node_count();
        add_trie(tests, by_first_test[make_positive(fact)]);
        by_fact_[fact].last = get_node_count();
    }
    negative_.first = get_node_count();
    for (const FactId fact : task.facts.get_ids()) add_trie(tests, by_first_test[make_negative(fact)]);
    negative_.last = get_node_count();
    nodes_.push_back({{}, 0, static_cast<std::uint32_t>(ops_.size())});
}

void SuccessorGenerator::add_trie(const JaggedArray<OpId, Literal>& tests, std::span<const OpId> ops) {
    const std::size_t first = ops_.size();
    ops_.append_range(ops);
    const auto by_tests = [&](OpId a, OpId b) {
        check_limits(10);
        return std::ranges::lexicographical_compare(tests[a], tests[b]);
    };
    const std::span<OpId> sorted = std::span(ops_).subspan(first);
    if (!std::ranges::is_sorted(sorted, by_tests)) std::ranges::stable_sort(sorted, by_tests);

    std::vector<std::size_t> path;
    const auto close_subtrees = [&](std::size_t depth) {
        for (; path.size() > depth; path.pop_back()) {
            nodes_[path.back()].skip = static_cast<std::uint32_t>(nodes_.size());
        }
    };
    for (std::size_t i = first; i < ops_.size(); ++i) {
        check_limits();
        const std::span<const Literal> row = tests[ops_[i]];
        std::size_t prefix_length = 0;
        while (prefix_length < path.size() && nodes_[path[prefix_length]].test == row[prefix_length])
            ++prefix_length;
        close_subtrees(prefix_length);
        for (const Literal test : row.subspan(prefix_length)) {
            path.push_back(nodes_.size());
            nodes_.push_back({test, 0, static_cast<std::uint32_t>(i)});
        }
    }
    close_subtrees(0);
}

std::size_t SuccessorGenerator::collect_applicable(Subtree nodes, const State& state,
                                                   std::vector<OpId>& ops) const {
    std::size_t step_count = 1;
    for (std::uint32_t index = nodes.first; index < nodes.last; ++step_count) {
        const Node& node = nodes_[index];
        if (!state.holds(node.test)) {
            index = node.skip;
            continue;
        }
        ++index;
        for (std::uint32_t i = node.first_op; i < nodes_[index].first_op; ++i) ops.push_back(ops_[i]);
    }
    return step_count;
}

Work SuccessorGenerator::generate_applicable_operators(const State& state, std::vector<OpId>& ops) const {
    ops = unconditional_;
    std::size_t step_count = collect_applicable(negative_, state, ops);
    state.for_each_true([&](FactId fact) { step_count += collect_applicable(by_fact_[fact], state, ops); });
    return static_cast<Work>(3 * step_count + ops.size());
}

}  // namespace plansat
