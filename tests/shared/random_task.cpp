#include "shared/random_task.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <set>

#include "task/simulator.hpp"

namespace plansat::test {
namespace {

class RandomTaskGenerator {
public:
    RandomTaskGenerator(std::uint64_t seed, const RandomTaskOptions& options)
        : random_(seed), options_(options) {}

    Task draw() {
        task_.name = "random";
        task_.names = names_;
        draw_facts();
        if (options_.axioms) draw_axioms();
        draw_initial_state();
        for (std::size_t i = 0; i < options_.operators; ++i) draw_operator();
        draw_goal();
        return std::move(task_);
    }

private:
    using Values = std::map<FactId, bool>;

    static std::vector<Literal> to_literals(const Values& values) {
        std::vector<Literal> result;
        for (const auto& [fact, value] : values) result.emplace_back(fact, value);
        return result;
    }

    /// The basic facts are partitioned into groups, of which at most one member is ever true.
    void draw_facts() {
        while (task_.facts.size() < options_.facts) {
            const std::size_t size = options_.mutex_groups ? random_.draw_between(1, 4) : 1;
            std::vector<FactId>& group = groups_.emplace_back();
            while (group.size() < size && task_.facts.size() < options_.facts) {
                group.push_back(task_.facts.add({names_->add(std::format("f{}", task_.facts.size()))}));
            }
            if (group.size() > 1) task_.mutex_groups.add(group);
        }
    }

    void draw_axioms() {
        for (std::uint32_t stratum = 0; stratum < 2; ++stratum) {
            const std::size_t lower = task_.facts.size();
            for (std::size_t i = 0; i < 2; ++i) {
                task_.facts.add(
                    {names_->add(std::format("d{}", lower + i - options_.facts)), FactKind::Derived});
            }
            for (std::size_t count = random_.draw_between(3, 5); count > 0; --count) {
                Values body;
                for (std::size_t size = random_.draw_between(1, 2); size > 0; --size) {
                    const bool is_recursive = random_.draw_percent(30);
                    const FactId fact(is_recursive ? lower + random_.draw_below(2)
                                                   : random_.draw_below(lower));
                    body[fact] = is_recursive || draw_sign();
                }
                task_.add_axiom({FactId(lower + count % 2), stratum}, to_literals(body));
            }
        }
    }

    void draw_initial_state() {
        task_.initial = State(task_.facts.size());
        for (const std::vector<FactId>& group : groups_) {
            if (random_.draw_percent(group.size() > 1 ? 90 : 40))
                task_.initial.set(make_positive(random_.draw_element(group)));
        }
        Simulator(task_).derive(task_.initial);
    }

    bool draw_sign() { return !options_.negative_conditions || random_.draw_percent(70); }

    Values draw_condition(std::size_t size) {
        Values result;
        for (; size > 0; --size) result[FactId(random_.draw_below(task_.facts.size()))] = draw_sign();
        return result;
    }

    /// Adds effects on `group` that preserve its mutual exclusion.
    void draw_change(const std::vector<FactId>& group, Values& condition, Values& effects) {
        const FactId from = random_.draw_element(group);
        const FactId to = random_.draw_element(group);
        if (group.size() == 1) {
            effects[to] = random_.draw_percent(60);
        } else if (random_.draw_percent(15)) {
            effects[from] = false;
        } else if (from == to) {
            for (const FactId fact : group) effects[fact] = fact == to;
        } else {
            condition[from] = true;
            effects[from] = false;
            effects[to] = true;
        }
    }

    void draw_operator() {
        Values precondition = draw_condition(
            random_.draw_between(options_.mutex_groups ? 0 : 1, options_.mutex_groups ? 1 : 2));
        std::set<std::size_t> changed;
        for (std::size_t count = random_.draw_between(1, 3); count > 0; --count)
            changed.insert(random_.draw_below(groups_.size()));
        Values effects;
        for (const std::size_t group : changed) draw_change(groups_[group], precondition, effects);
        const Operator op{names_->add(std::format("o{}", task_.operators.size())),
                          options_.costs ? static_cast<Cost>(random_.draw_below(5)) : 1};
        task_.add_operator(op, to_literals(precondition), to_literals(effects));
        if (options_.conditional_effects) draw_conditional_effects(effects, changed);
    }

    void draw_conditional_effects(const Values& unconditional, std::set<std::size_t>& changed) {
        for (std::size_t count = random_.draw_below(4); count > 0; --count) {
            const std::size_t group = random_.draw_below(groups_.size());
            // Two changes of one group could add two members. A group of one fact may have conflicting
            // effects.
            if (!changed.insert(group).second && groups_[group].size() > 1) continue;
            Values condition = draw_condition(random_.draw_between(1, 2));
            Values effects;
            draw_change(groups_[group], condition, effects);
            for (const Literal result : to_literals(effects)) {
                const auto found = unconditional.find(result.get_fact());
                if (found != unconditional.end() && found->second) continue;
                task_.add_conditional_effect(to_literals(condition), result);
            }
        }
    }

    /// Usually a subset of a distant state, so that plans are not trivial.
    void draw_goal() {
        if (random_.draw_percent(30)) {
            task_.goal = to_literals(draw_condition(random_.draw_between(2, 3)));
            return;
        }
        const std::vector<State> states = compute_reachable_states(task_);
        const State& target = states[states.size() - 1 - random_.draw_below((states.size() + 3) / 4)];
        for (const FactId fact : task_.facts.get_ids()) {
            const bool value = target.holds(fact);
            if (!value && !options_.negative_conditions) continue;
            if (random_.draw_percent(value != task_.initial.holds(fact) ? 85 : 35))
                task_.goal.emplace_back(fact, value);
        }
    }

    RandomSource random_;
    RandomTaskOptions options_;
    Task task_;
    std::shared_ptr<Names> names_ = std::make_shared<Names>();
    std::vector<std::vector<FactId>> groups_;
};

template <class Visit>
void for_each_successor(const Task& task, Simulator& simulator, const State& state, const Visit& visit) {
    for (const OpId op : task.operators.get_ids()) {
        if (!simulator.is_applicable(state, op)) continue;
        State next = state;
        simulator.apply(next, op);
        visit(op, std::move(next));
    }
}

/// Dijkstra's algorithm.
std::optional<Cost> compute_goal_distance(const Task& task, const State& start, bool counts_actions) {
    Simulator simulator(task);
    std::set<State> closed;
    std::multimap<Cost, State> open{{0, start}};
    while (!open.empty()) {
        const auto node = open.extract(open.begin());
        if (node.mapped().holds(task.goal)) return node.key();
        if (!closed.insert(node.mapped()).second) continue;
        for_each_successor(task, simulator, node.mapped(), [&](OpId op, State next) {
            if (closed.contains(next)) return;
            open.emplace(node.key() + (counts_actions ? 1 : task.operators[op].cost), std::move(next));
        });
    }
    return std::nullopt;
}

}  // namespace

Task make_random_task(std::uint64_t seed, const RandomTaskOptions& options) {
    return RandomTaskGenerator(seed, options).draw();
}

RandomTaskOptions make_mixed_features(std::uint64_t seed) {
    return {.negative_conditions = (seed & 1U) != 0,
            .costs = (seed & 2U) != 0,
            .conditional_effects = (seed & 4U) != 0,
            .axioms = (seed & 8U) != 0,
            .mutex_groups = (seed & 16U) != 0};
}

std::optional<std::vector<OpId>> find_random_plan(const Task& task, std::uint64_t seed) {
    RandomSource random(seed);
    Simulator simulator(task);
    for (int attempt = 0; attempt < 10 && !task.operators.empty(); ++attempt) {
        State state = task.initial;
        std::vector<OpId> walk;
        for (int draw = 0; draw < 300 && !state.holds(task.goal); ++draw) {
            const OpId op(random.draw_below(task.operators.size()));
            if (simulator.is_applicable(state, op)) simulator.apply(state, walk.emplace_back(op));
        }
        if (state.holds(task.goal)) return walk;
    }
    return std::nullopt;
}

std::vector<State> compute_reachable_states(const Task& task) {
    Simulator simulator(task);
    std::vector<State> states{task.initial};
    std::set<State> seen{task.initial};
    for (std::size_t i = 0; i < states.size(); ++i) {
        for_each_successor(task, simulator, State(states[i]), [&](OpId, State next) {
            if (seen.insert(next).second) states.push_back(std::move(next));
        });
    }
    return states;
}

std::optional<Optimum> search_exhaustively(const Task& task, const State& start) {
    const std::optional<Cost> length = compute_goal_distance(task, start, true);
    const std::optional<Cost> cost = length ? compute_goal_distance(task, start, false) : std::nullopt;
    if (!length || !cost) return std::nullopt;
    return Optimum{static_cast<std::size_t>(*length), *cost};
}

std::optional<Optimum> search_exhaustively(const Task& task) {
    return search_exhaustively(task, task.initial);
}

}  // namespace plansat::test
