#include <algorithm>
#include <deque>
#include <map>

#include <doctest/doctest.h>

#include "grounding/ground.hpp"
#include "shared/interpreter.hpp"
#include "shared/load.hpp"
#include "shared/random_pddl.hpp"
#include "task/simulator.hpp"

namespace plansat::test {
namespace {

constexpr std::size_t max_compared_states = 25;

bool is_normalized(std::span<const Literal> literals) {
    return std::ranges::adjacent_find(
               literals, [](Literal a, Literal b) { return a.get_fact() >= b.get_fact(); }) == literals.end();
}

void check_axiom_form(const Task& task) {
    std::map<FactId, std::uint32_t> strata;
    for (const Axiom& axiom : task.axioms)
        REQUIRE(strata.emplace(axiom.head, axiom.stratum).first->second == axiom.stratum);
    REQUIRE(std::ranges::is_sorted(task.axioms, [](Axiom a, Axiom b) { return a.stratum < b.stratum; }));
    for (const AxiomId axiom : task.axioms.get_ids()) {
        REQUIRE(is_normalized(task.axiom_bodies[axiom]));
        for (const Literal literal : task.axiom_bodies[axiom]) {
            if (!strata.contains(literal.get_fact())) continue;
            REQUIRE(strata[literal.get_fact()] + (literal.is_positive() ? 0 : 1) <=
                    task.axioms[axiom].stratum);
        }
    }
}

void check_operator_form(const Task& task) {
    for (const OpId op : task.operators.get_ids()) {
        const std::span<const Literal> unconditional = task.effects[op];
        REQUIRE(is_normalized(task.preconditions[op]));
        REQUIRE(is_normalized(unconditional));
        REQUIRE(unconditional.size() + task.get_conditional_effects(op).size() > 0);
        for (const EffectId effect : task.get_conditional_effects(op)) {
            REQUIRE(is_normalized(task.effect_conditions[effect]));
            REQUIRE(!std::ranges::contains(
                unconditional, make_positive(task.conditional_effects[effect].result.get_fact())));
        }
    }
}

void check_state(const pddl::LiftedTask& lifted, const Task& task, const AtomSet& atoms, const State& state) {
    for (const FactId fact : task.facts.get_ids()) {
        if (task.facts[fact].kind != FactKind::Auxiliary)
            REQUIRE(state.holds(fact) == atoms.contains(task.get_text(fact)));
    }
    REQUIRE(state.holds(task.goal) == satisfies_goal(lifted, atoms));
    for (const GroupId group : task.mutex_groups.get_ids()) {
        const std::span<const FactId> facts = task.mutex_groups[group];
        REQUIRE(std::ranges::count_if(facts, [&](FactId fact) { return state.holds(fact); }) <= 1);
    }
}

/// The operators that change the state, by name.
std::map<std::string, std::pair<Cost, State>> compute_successors(const Task& task, const State& state) {
    Simulator simulator(task);
    std::map<std::string, std::pair<Cost, State>> successors;
    for (const OpId op : task.operators.get_ids()) {
        if (!simulator.is_applicable(state, op)) continue;
        std::pair successor{task.operators[op].cost, state};
        simulator.apply(successor.second, op);
        if (successor.second != state)
            REQUIRE((successors.emplace(task.get_text(op), successor).first->second == successor));
    }
    return successors;
}

/// Traverses both state graphs in lockstep, alternating between breadth-first and depth-first order.
void compare_state_graphs(const pddl::LiftedTask& lifted, const Task& task) {
    std::map<AtomSet, State> seen{{compute_initial_atoms(lifted), task.initial}};
    std::deque<AtomSet> open{seen.begin()->first};
    for (std::size_t count = 0; count < max_compared_states && !open.empty(); ++count) {
        const AtomSet atoms = count % 4 == 0 ? open.front() : open.back();
        count % 4 == 0 ? open.pop_front() : open.pop_back();
        check_state(lifted, task, atoms, seen[atoms]);
        auto successors = compute_successors(task, seen[atoms]);
        for (const Transition& transition : compute_transitions(lifted, atoms)) {
            if (transition.next == atoms) continue;
            INFO(transition.action);
            const auto successor = successors.extract(transition.action);
            REQUIRE(!successor.empty());
            REQUIRE(successor.mapped().first == transition.cost);
            const auto [entry, is_new] = seen.emplace(transition.next, successor.mapped().second);
            REQUIRE((entry->second == successor.mapped().second));
            if (is_new) open.push_back(transition.next);
        }
        REQUIRE(successors.empty());
    }
}

struct Coverage {
    std::size_t with_groups = 0;
    std::size_t with_auxiliary_facts = 0;
};

Coverage compare_with_interpreter(Language language, std::uint64_t seed_count) {
    Coverage coverage;
    for (std::uint64_t seed = 0; seed < seed_count; ++seed) {
        const PddlText text = make_random_pddl(seed, language);
        INFO("seed ", seed, "\n", text.domain, text.problem);
        const pddl::LiftedTask lifted = parse_pddl_input(text.domain, text.problem).lifted.value();
        const Task task = ground(lifted);
        check_operator_form(task);
        check_axiom_form(task);
        compare_state_graphs(lifted, task);
        coverage.with_groups += task.mutex_groups.empty() ? 0 : 1;
        coverage.with_auxiliary_facts +=
            std::ranges::any_of(task.facts, [](Fact fact) { return fact.kind == FactKind::Auxiliary; });
    }
    return coverage;
}

}  // namespace

TEST_CASE("a grounded STRIPS task has the state graph of the lifted one") {
    CHECK(compare_with_interpreter(Language::Strips, 200).with_groups > 20);
}

TEST_CASE("a grounded ADL task has the state graph of the lifted one") {
    const Coverage coverage = compare_with_interpreter(Language::Adl, 200);
    CHECK(coverage.with_groups > 20);
    CHECK(coverage.with_auxiliary_facts > 5);
}

TEST_CASE("a grounded task with axioms has the state graph of the lifted one") {
    CHECK(compare_with_interpreter(Language::Axioms, 300).with_auxiliary_facts > 5);
}

}  // namespace plansat::test
