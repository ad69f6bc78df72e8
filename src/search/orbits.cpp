#include "search/orbits.hpp"

namespace plansat {

Orbits::Orbits(const Task& task) {
    for (const ObjectClass& objects : find_symmetries(task, 1)) {
        for (const Swap& swap : objects.swaps) {
            if (!swap.facts.empty()) swaps_.add(swap.facts);
        }
    }
}

void Orbits::canonicalize(State& state, Work& work) const {
    const auto has_different_values = [&](std::pair<FactId, FactId> pair) {
        return state.holds(pair.first) != state.holds(pair.second);
    };
    for (bool has_decreased = true; std::exchange(has_decreased, false);) {
        for (const SwapId swap : swaps_.get_ids()) {
            const std::span<const std::pair<FactId, FactId>> pairs = swaps_[swap];
            const auto first = std::ranges::find_if(pairs, has_different_values);
            if (first == pairs.end() || state.holds(first->first)) continue;
            has_decreased = true;
            for (const std::pair<FactId, FactId>& pair : std::span(first, pairs.end())) {
                if (!has_different_values(pair)) continue;
                state.set(Literal(pair.first, state.holds(pair.second)));
                state.set(Literal(pair.second, !state.holds(pair.second)));
            }
        }
        work += static_cast<Work>(5 * swaps_.size() + swaps_.get_values().size());
    }
}

}  // namespace plansat
