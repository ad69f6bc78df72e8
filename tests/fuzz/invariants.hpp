#pragma once

#include <cstdlib>

#include "task/simulator.hpp"

/// Applies a few operators of `task`, and aborts if a state violates one of its mutex groups.
inline void check_mutex_groups(const plansat::Task& task) {
    using namespace plansat;
    constexpr int rounds = 4;
    Simulator simulator(task);
    State state = task.initial;
    for (int round = 0; round < rounds; ++round) {
        for (const OpId op : task.operators.get_ids()) {
            if (simulator.is_applicable(state, op)) simulator.apply(state, op);
            for (const GroupId group : task.mutex_groups.get_ids()) {
                int holding = 0;
                for (const FactId fact : task.mutex_groups[group]) holding += state.holds(fact) ? 1 : 0;
                if (holding > 1) std::abort();
            }
        }
    }
}
