#include "sat/fixed_horizon.hpp"

#include <format>

#include "util/context.hpp"
#include "util/exception.hpp"

namespace plansat {

FixedHorizon::FixedHorizon(const Task& task, FormulaOptions options, int horizon, std::uint32_t seed)
    : task_(task), unrolling_(task, std::move(options), SolverUse::Refute, seed) {
    const PhaseScope scope(Phase::Encoding);
    get_formula().check_horizon(horizon);
    variable_count_ = get_formula().get_variable_count(horizon);
    for (int time = 0; time < horizon; ++time) {
        unrolling_.add_step();
        for (const OpId op : task.operators.get_ids()) get_solver().freeze(get_operator_variable(time, op));
    }
    get_solver().add(Family::Goal, get_formula().get_goal_variable(horizon));
    add_idle_step_order();
}

Lit FixedHorizon::allocate_variable() {
    if (variable_count_ == INT32_MAX) {
        throw Exception(ErrorKind::Input,
                        std::format("horizon {} is past the limit: a formula has fewer than 2^31 variables",
                                    get_horizon()));
    }
    const Lit variable(static_cast<std::int32_t>(++variable_count_));
    get_solver().freeze(variable);
    return variable;
}

/// An operator implies an operator in the step before.
void FixedHorizon::add_idle_step_order() {
    std::vector<Lit> previous_operators;
    for (int time = 1; time < get_horizon(); ++time) {
        const Lit is_active = allocate_variable();
        previous_operators.clear();
        for (const OpId op : task_.operators.get_ids()) {
            get_solver().add(Family::Symmetry, ~get_operator_variable(time, op), is_active);
            previous_operators.push_back(get_operator_variable(time - 1, op));
        }
        get_solver().add(Family::Symmetry, ~is_active, previous_operators);
    }
}

}  // namespace plansat
