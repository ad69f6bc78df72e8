#include "validation/regression.hpp"

#include <algorithm>
#include <set>

#include "util/context.hpp"
#include "util/sorted.hpp"

namespace plansat {
namespace {

/// The values that every candidate of the selected action requires.
std::vector<AtomValue> find_common_preconditions(PlanSimulator& simulator, std::size_t candidate_count) {
    std::vector<AtomValue> common;
    for (std::size_t candidate = 0; candidate < candidate_count; ++candidate) {
        check_limits(200);
        std::vector<AtomValue> required = simulator.get_required_preconditions(candidate);
        sort_unique(required);
        if (candidate == 0) common = required;
        std::erase_if(common, [&](AtomValue value) { return !std::ranges::binary_search(required, value); });
    }
    return common;
}

}  // namespace

std::vector<std::vector<AtomValue>> find_required_values(PlanSimulator& simulator,
                                                         std::span<const PlanAction> actions) {
    check_allocation(actions.size() * sizeof(std::vector<AtomValue>));
    std::vector<std::vector<AtomValue>> required_after(actions.size());
    std::set<AtomValue> pending(std::from_range, simulator.get_required_goals());
    for (std::size_t i = actions.size(); i-- > 0;) {
        const std::size_t candidate_count = simulator.select(actions[i].text).candidates;
        std::vector<AtomValue> effects;
        for (std::size_t candidate = 0; candidate < candidate_count; ++candidate) {
            check_limits(200);
            effects.append_range(simulator.get_possible_effects(candidate));
        }
        // A value that this action cannot achieve stays pending: it must hold before the action too.
        for (const AtomValue effect : effects) {
            if (pending.contains(~effect)) required_after[i].push_back(~effect);
        }
        for (const AtomValue effect : effects) {
            if (pending.erase(effect) > 0) required_after[i].push_back(effect);
        }
        pending.insert_range(find_common_preconditions(simulator, candidate_count));
    }
    return required_after;
}

}  // namespace plansat
