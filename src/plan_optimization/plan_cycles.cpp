#include "plan_optimization/plan_cycles.hpp"

#include <cassert>

#include <boost/container_hash/hash.hpp>

#include "util/context.hpp"
#include "util/hash.hpp"

namespace plansat {
namespace {

/// The hash of the state after each prefix of `ops`, relative to `state`. Derived facts follow from the basic
/// ones, and are not hashed.
std::vector<std::size_t> hash_trajectory(const Task& task, Simulator& simulator, State state,
                                         std::span<const OpId> ops) {
    std::vector<std::size_t> hashes{0};
    State hashed = state;
    for (const OpId op : ops) {
        check_limits(60 + 5 * static_cast<Work>(task.axioms.size()));
        simulator.apply(state, op);
        std::size_t hash = hashes.back();
        const auto update_hash = [&](FactId fact) {
            if (hashed.holds(fact) == state.holds(fact)) return;
            hashed.set({fact, state.holds(fact)});
            std::size_t key = 0;
            boost::hash_combine(key, fact.index());
            hash ^= key;
        };
        for (const Literal effect : task.effects[op]) update_hash(effect.get_fact());
        for (const EffectId effect : task.get_conditional_effects(op))
            update_hash(task.conditional_effects[effect].result.get_fact());
        hashes.push_back(hash);
    }
    return hashes;
}

}  // namespace

GroundPlan copy_without_cycles(const Task& task, Simulator& simulator, State state, const GroundPlan& plan) {
    assert(plan.steps.empty() || plan.steps.size() == plan.ops.size());
    const std::vector<std::size_t> hashes = hash_trajectory(task, simulator, std::move(state), plan.ops);
    HashMap<std::size_t, std::size_t> last_visit;
    for (std::size_t i = 0; i < hashes.size(); ++i) last_visit[hashes[i]] = i;
    GroundPlan result;
    for (std::size_t i = last_visit[hashes.front()]; i < plan.ops.size(); i = last_visit[hashes[i + 1]]) {
        result.ops.push_back(plan.ops[i]);
        if (!plan.steps.empty()) result.steps.push_back(plan.steps[i]);
    }
    return result;
}

}  // namespace plansat
