// Finite-domain variables from mutex groups, by greedy set cover (Helmert 2009).
#include "analysis/variables.hpp"

#include <algorithm>
#include <queue>

#include "util/context.hpp"

namespace plansat {
namespace {

/// Greedy cover of the facts that are not `is_singleton`; what is left over gets a variable each.
Variables cover_facts(const Task& task, const Flags<FactId>& is_singleton) {
    Variables result;
    result.fact_assignments.resize(task.facts.size());
    const auto add_variable = [&](std::span<const FactId> facts) {
        const VarId variable = result.facts.add(facts);
        for (std::uint32_t value = 0; value < facts.size(); ++value) {
            result.fact_assignments[facts[value]] = {variable, value};
        }
    };
    using Entry = std::pair<std::size_t, GroupId>;  // its size may be out of date
    const auto is_worse = [](Entry a, Entry b) { return a.first != b.first ? a.first < b.first : a > b; };
    std::priority_queue<Entry, std::vector<Entry>, decltype(is_worse)> queue(is_worse);
    for (const GroupId group : task.mutex_groups.get_ids())
        queue.emplace(task.mutex_groups[group].size(), group);
    std::vector<FactId> uncovered;
    while (!queue.empty()) {
        check_limits();
        const auto [size, group] = queue.top();
        queue.pop();
        uncovered.clear();
        for (const FactId fact : task.mutex_groups[group]) {
            if (!is_singleton[fact] && !result.fact_assignments[fact].variable.is_valid())
                uncovered.push_back(fact);
        }
        if (uncovered.size() < 2) continue;
        if (uncovered.size() == size) {
            add_variable(uncovered);
        } else {
            queue.emplace(uncovered.size(), group);
        }
    }
    for (const FactId fact : task.facts.get_ids()) {
        if (!task.is_derived(fact) && !result.fact_assignments[fact].variable.is_valid())
            add_variable({&fact, 1});
    }
    return result;
}

/// Calls `visit(op, fact, condition)` for each delete that is not known to come with an add on its variable.
template <class Visit>
void for_each_unpaired_delete(const Task& task, const Variables& variables, const Visit& visit) {
    IdVector<VarId, OpId> set_by(variables.size());
    const auto get_variable = [&](Literal literal) {
        return variables.fact_assignments[literal.get_fact()].variable;
    };
    for (const OpId op : task.operators.get_ids()) {
        check_limits();
        for (const Literal literal : task.effects[op]) {
            if (literal.is_positive()) set_by[get_variable(literal)] = op;
        }
        const auto visit_if_unpaired = [&](Literal literal, std::span<const Literal> condition) {
            if (!literal.is_positive() && set_by[get_variable(literal)] != op)
                visit(op, literal.get_fact(), condition);
        };
        for (const Literal literal : task.effects[op]) visit_if_unpaired(literal, {});
        for (const EffectId effect : task.get_conditional_effects(op)) {
            visit_if_unpaired(task.conditional_effects[effect].result, task.effect_conditions[effect]);
        }
    }
}

Flags<FactId> find_negated_facts(const Task& task) {
    Flags<FactId> result(task.facts.size());
    for (const std::span<const Literal> literals :
         {std::span<const Literal>(task.goal), task.preconditions.get_values(),
          task.effect_conditions.get_values(), task.axiom_bodies.get_values()}) {
        for (const Literal literal : literals) {
            if (!literal.is_positive()) result[literal.get_fact()] = 1;
        }
    }
    return result;
}

Variables compute_plain_cover(const Task& task) {
    Flags<FactId> is_singleton = find_negated_facts(task);
    // Taking a fact out can leave other deletes unpaired, so this iterates to a fixpoint.
    for (;;) {
        Variables variables = cover_facts(task, is_singleton);
        bool is_plain = true;
        for_each_unpaired_delete(
            task, variables, [&](OpId op, FactId fact, std::span<const Literal> condition) {
                const std::span<const Literal> precondition = task.preconditions[op];
                if (variables.facts[variables.fact_assignments[fact].variable].size() == 1 ||
                    std::ranges::binary_search(precondition, make_positive(fact)) ||
                    std::ranges::binary_search(condition, make_positive(fact))) {
                    return;
                }
                is_singleton[fact] = 1;
                is_plain = false;
            });
        if (is_plain) return variables;
    }
}

}  // namespace

Variables find_variables(const Task& task, Grouping grouping) {
    Variables result = grouping == Grouping::Plain ? compute_plain_cover(task)
                                                   : cover_facts(task, Flags<FactId>(task.facts.size()));
    for (const VarId variable : result.get_ids()) {
        const std::span<const FactId> facts = result.facts[variable];
        result.has_none.push_back(facts.size() == 1 || std::ranges::none_of(facts, [&](FactId fact) {
                                      return task.initial.holds(fact);
                                  }));
    }
    for_each_unpaired_delete(task, result, [&](OpId, FactId fact, std::span<const Literal>) {
        result.has_none[result.fact_assignments[fact].variable] = 1;
    });
    return result;
}

}  // namespace plansat
