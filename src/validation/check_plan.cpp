#include "validation/check_plan.hpp"

#include <cassert>
#include <charconv>

#include "formats/input.hpp"
#include "formats/plan_file.hpp"
#include "task/simulator.hpp"
#include "util/context.hpp"
#include "util/exception.hpp"
#include "util/source.hpp"

namespace plansat {
namespace {

std::unique_ptr<PlanSimulator> make_input_simulator(const Input& input) {
    return input.lifted ? make_plan_simulator(*input.lifted) : make_plan_simulator(input.ground.value());
}

Validation validate_texts(const Input& input, std::vector<std::string> actions,
                          const ValidationOptions& options) {
    std::vector<PlanAction> plan;
    plan.reserve(actions.size());
    for (std::string& text : actions) {
        check_limits();
        if (text.size() >= 2 && text.front() == '(' && text.back() == ')')
            text = text.substr(1, text.size() - 2);
        plan.emplace_back(std::move(text));
    }
    return validate(*make_input_simulator(input), plan, options);
}

/// Replays a ground plan on demand, and computes the changes of its steps.
class GroundPlanTracer {
public:
    GroundPlanTracer(const Task& task, std::span<const OpId> ops)
        : task_(task), ops_(ops), simulator_(task), state_(task.initial) {}

    StepChanges compute_changes(std::size_t step) {
        assert(step < ops_.size());
        if (step < applied_count_) {
            state_ = task_.initial;
            applied_count_ = 0;
        }
        for (; applied_count_ < step; ++applied_count_) simulator_.apply(state_, ops_[applied_count_]);
        const State before = state_;
        simulator_.apply(state_, ops_[applied_count_++]);
        return {get_difference(state_, before), get_difference(before, state_)};
    }

private:
    std::vector<std::string> get_difference(const State& state, const State& subtracted) const {
        std::vector<std::string> texts;
        state.for_each_true([&](FactId fact) {
            if (!subtracted.holds(fact) && !task_.is_derived(fact)) texts.push_back(task_.get_text(fact));
        });
        return texts;
    }

    const Task& task_;
    std::span<const OpId> ops_;
    Simulator simulator_;
    State state_;
    std::size_t applied_count_ = 0;
};

}  // namespace

Plan check_plan(const Input& input, const Task& task, const GroundPlan& plan) {
    std::vector<std::string> actions;
    actions.reserve(plan.ops.size());
    for (const OpId op : plan.ops) {
        check_limits(200);
        actions.push_back(task.get_text(op));
    }
    std::optional<GroundPlanTracer> tracer;
    const auto get_expected_changes = [&](std::size_t step) {
        if (!tracer) tracer.emplace(task, plan.ops);
        return tracer->compute_changes(step);
    };
    Validation validation =
        validate_texts(input, std::move(actions), {.get_expected_changes = get_expected_changes});
    if (!validation.valid) {
        throw Exception(ErrorKind::Internal,
                        "the plan that was found fails validation: " + validation.reason);
    }
    return make_plan(std::move(validation), plan.steps);
}

Plan check_actions(const Input& input, std::vector<std::string> actions, std::vector<int> steps) {
    Validation validation = validate_texts(input, std::move(actions), {});
    if (!validation.valid)
        throw Exception(ErrorKind::Input, "the actions are no valid plan: " + validation.reason);
    return make_plan(std::move(validation), std::move(steps));
}

Validation validate_plan_source(const Input& input, const Source& plan, const ValidationOptions& options,
                                Diagnostics& diagnostics) {
    const std::unique_ptr<PlanSimulator> simulator = make_input_simulator(input);
    const auto is_action = [&](std::string_view text) { return simulator->is_action(text); };
    return validate(*simulator, read_plan(plan, is_action, diagnostics), options);
}

Plan make_plan(Validation validation, std::vector<int> steps) {
    Plan plan{.actions = std::move(validation.actions),
              .steps = std::move(steps),
              .exact_cost = format_cost(validation.cost, validation.cost_decimals),
              .has_unit_costs = validation.unit_costs};
    std::from_chars(plan.exact_cost.data(), plan.exact_cost.data() + plan.exact_cost.size(), plan.cost);
    return plan;
}

}  // namespace plansat
