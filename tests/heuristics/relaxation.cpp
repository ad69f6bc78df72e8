#include <doctest/doctest.h>

#include "analysis/dead_ends.hpp"
#include "analysis/landmarks.hpp"
#include "analysis/relaxed_exploration.hpp"
#include "heuristics/landmark_cut.hpp"
#include "shared/load.hpp"
#include "shared/random_task.hpp"
#include "task/plan.hpp"
#include "task/simulator.hpp"

namespace plansat::test {
namespace {

/// The textbook equations, iterated to their fixpoint. For tasks without conditional effects and axioms.
Cost solve_cost_equations(const Task& task, const State& state, Combine combine) {
    IdVector<Literal, Cost> costs(task.get_literal_count());
    for (const Literal literal : task.get_literals()) costs[literal] = state.holds(literal) ? 0 : unreachable;
    const auto combine_costs = [&](std::span<const Literal> literals) {
        Cost total = 0;
        for (const Literal literal : literals) {
            if (costs[literal] == unreachable) return unreachable;
            total = combine == Combine::Add ? total + costs[literal] : std::max(total, costs[literal]);
        }
        return total;
    };
    for (std::size_t round = 0; round < costs.size(); ++round) {
        for (const OpId op : task.operators.get_ids()) {
            const Cost precondition_cost = combine_costs(task.preconditions[op]);
            if (precondition_cost == unreachable) continue;
            for (const Literal literal : task.effects[op])
                costs[literal] = std::min(costs[literal], precondition_cost + task.operators[op].cost);
        }
    }
    return combine_costs(task.goal);
}

/// Whether the goal can be reached through states that `is_allowed` accepts, by operators that `is_usable`
/// does.
template <class Allowed, class Usable>
bool has_plan_within(const Task& task, const Allowed& is_allowed, const Usable& is_usable) {
    Simulator simulator(task);
    std::vector<State> states{task.initial};
    for (std::size_t next = 0; next < states.size(); ++next) {
        if (!is_allowed(states[next])) continue;
        if (states[next].holds(task.goal)) return true;
        for (const OpId op : task.operators.get_ids()) {
            State state = states[next];
            if (is_usable(op) && simulator.replay(state, {&op, 1}) == 1 &&
                !std::ranges::contains(states, state))
                states.push_back(state);
        }
    }
    return false;
}

TEST_CASE("h^max and h^add solve their equations, and h^FF and LM-cut lie between the bounds") {
    int above_hmax_count = 0;
    for (std::uint64_t seed = 0; seed < 400; ++seed) {
        INFO(seed);
        Task task = make_random_task(seed, {.negative_conditions = seed % 2 == 0, .costs = seed % 4 < 3});
        // Costs on both sides of the queue's last bucket.
        for (Operator& op : task.operators) op.cost *= seed % 3 == 0 ? 97 : 1;
        const RelaxedTask relaxed(task);
        RelaxedExploration exploration(relaxed);
        LmCut lmcut(relaxed);
        for (const State& state : {task.initial, compute_reachable_states(task).back()}) {
            const Cost hmax = exploration.explore(state, task.goal, Combine::Max);
            const Cost hadd = exploration.explore(state, task.goal, Combine::Add);
            const Cost cut = lmcut.evaluate(state);
            CHECK(hmax == solve_cost_equations(task, state, Combine::Max));
            CHECK(hadd == solve_cost_equations(task, state, Combine::Add));
            CHECK(hmax <= cut);
            if (hadd == unreachable) continue;
            const Cost ff = get_cost(task, exploration.extract_relaxed_plan(task.goal));
            CHECK(cut <= ff);
            CHECK(ff <= hadd);
            above_hmax_count += cut > hmax ? 1 : 0;
        }
    }
    CHECK(above_hmax_count > 20);
}

TEST_CASE("h^max and LM-cut never overestimate, with conditional effects and axioms too") {
    for (std::uint64_t seed = 0; seed < 640; ++seed) {
        INFO(seed);
        const Task task = make_random_task(seed, make_mixed_features(seed));
        const std::optional<Optimum> optimum = search_exhaustively(task);
        if (!optimum) continue;
        const RelaxedTask relaxed(task);
        CHECK(RelaxedExploration(relaxed).explore(task.initial, task.goal, Combine::Max) <= optimum->cost);
        CHECK(LmCut(relaxed, CostType::Unit).evaluate(task.initial) <= static_cast<Cost>(optimum->length));

        Cuts cuts;
        LmCut lmcut(relaxed);
        CHECK(lmcut.evaluate(task.initial, std::numeric_limits<Work>::max(), &cuts) <= optimum->cost);
        for (const CutId cut : cuts.members.get_ids()) {
            const auto is_outside_cut = [&](OpId op) {
                return !std::ranges::contains(cuts.members[cut], op);
            };
            CHECK(!has_plan_within(task, [](const State&) { return true; }, is_outside_cut));
        }
    }
}

TEST_CASE("an excluded operator is in no relaxed plan") {
    const Task task = load_example_task("gripper/two-balls.pddl");
    const RelaxedTask relaxed(task);
    RelaxedExploration exploration(relaxed);
    const auto explore_without = [&](std::string_view word) {
        exploration.set_costs([&](OpId op) { return !task.get_text(op).contains(word) ? 1 : unreachable; });
        return exploration.explore(task.initial, task.goal);
    };
    CHECK(explore_without("move") == unreachable);
    CHECK(explore_without("left") == 6);
    CHECK(exploration.extract_relaxed_plan(task.goal).size() == 5);
    for (const OpId op : exploration.extract_relaxed_plan(task.goal))
        CHECK(!task.get_text(op).contains("left"));
    CHECK(exploration.get_preferred_operators().size() == 3);
}

TEST_CASE("a precondition of more literals than a byte counts is still summed") {
    constexpr std::size_t width = 600;
    Task task;
    task.facts.resize(width + 1);
    task.initial = State(width + 1);
    std::vector<Literal> precondition;
    for (const FactId fact : IdRange<FactId>(width)) {
        precondition.push_back(make_positive(fact));
        task.add_operator({}, {}, {&precondition.back(), 1});
    }
    task.goal = {make_positive(FactId(width))};
    task.add_operator({}, precondition, task.goal);
    const RelaxedTask relaxed(task);
    CHECK(RelaxedExploration(relaxed).explore(task.initial, task.goal) == width + 1);
    CHECK(LmCut(relaxed).evaluate(task.initial) == width + 1);
}

TEST_CASE("no plan avoids a landmark, whatever the budget") {
    int non_goal_count = 0;
    for (std::uint64_t seed = 0; seed < 320; ++seed) {
        INFO(seed);
        const Task task = make_random_task(seed, make_mixed_features(seed));
        const Landmarks landmarks = find_landmarks(RelaxedTask(task), task.initial, task.goal,
                                                   seed % 3 == 0 ? 0 : work_per_millisecond);
        for (const LandmarkId id : landmarks.literals.get_ids()) {
            const Literal landmark = landmarks.literals[id];
            non_goal_count += landmarks.is_goal[id] == 0 && !task.initial.holds(landmark) ? 1 : 0;
            CHECK(!has_plan_within(
                task, [&](const State& state) { return !state.holds(landmark); }, [](OpId) { return true; }));
        }
    }
    CHECK(non_goal_count > 50);
}

TEST_CASE("landmark orderings build a tower from the bottom") {
    const Task task = load_example_task("blocks/tower.pddl");
    const Landmarks landmarks =
        find_landmarks(RelaxedTask(task), task.initial, task.goal, work_per_millisecond);
    const auto precedes = [&](const JaggedArray<LandmarkId, LandmarkId>& order, std::string_view first,
                              std::string_view second) {
        for (const LandmarkId id : order.get_ids()) {
            for (const LandmarkId earlier : order[id]) {
                if (task.get_text(landmarks.literals[earlier]) == first &&
                    task.get_text(landmarks.literals[id]) == second)
                    return true;
            }
        }
        return false;
    };
    CHECK(precedes(landmarks.necessary, "(holding a)", "(on a b)"));
    CHECK(precedes(landmarks.natural, "(holding b)", "(on b c)"));
    CHECK(precedes(landmarks.reasonable, "(holding b)", "(on a b)"));
    CHECK(!precedes(landmarks.reasonable, "(holding a)", "(on b c)"));
}

TEST_CASE("no plan passes through a dead end or a useless operator") {
    int dead_end_count = 0;
    for (std::uint64_t seed = 0; seed < 256; ++seed) {
        INFO(seed);
        const Task task = make_random_task(seed, make_mixed_features(seed));
        const DeadEnds dead_ends(task, Mutexes::compute(task, work_per_millisecond).value(),
                                 seed % 5 == 0 ? 400 : work_per_millisecond);
        Simulator simulator(task);
        for (const State& state : compute_reachable_states(task)) {
            if (dead_ends.is_dead_end(state, State(task.facts.size()))) {
                ++dead_end_count;
                CHECK(!search_exhaustively(task, state));
            }
            for (const OpId op : task.operators.get_ids()) {
                State next = state;
                if (dead_ends.get_useless_operators()[op] != 0 && simulator.replay(next, {&op, 1}) == 1)
                    CHECK(!search_exhaustively(task, next));
            }
        }
    }
    CHECK(dead_end_count > 50);
}

}  // namespace
}  // namespace plansat::test
