#include "plansat/result.hpp"

#include <format>

namespace plansat {

std::string format_plan(const Plan& plan, bool show_steps) {
    std::string text;
    for (std::size_t i = 0; i < plan.actions.size(); ++i) {
        if (show_steps && i < plan.steps.size() && (i == 0 || plan.steps[i] != plan.steps[i - 1]))
            text += std::format("; step {}\n", plan.steps[i]);
        text += plan.actions[i];
        text += '\n';
    }
    return text +
           std::format("; cost = {} ({} cost)\n", plan.exact_cost, plan.has_unit_costs ? "unit" : "general");
}

}  // namespace plansat
