#include "analysis/variables.hpp"
#include "api/call.hpp"
#include "api/problem_data.hpp"
#include "diagnosis/lint.hpp"
#include "diagnosis/unsolvability.hpp"

namespace plansat {

std::expected<CheckResult, Error> check_problem(const Problem& problem, const Limits& limits,
                                                const std::stop_token& stop_token) {
    return call_with_limits(limits, stop_token, [&](Diagnostics& diagnostics) {
        const Input& input = problem.get_data().input;
        const pddl::LiftedTask* lifted = input.lifted ? &*input.lifted : nullptr;
        const Task* task = input.is_domain_only ? nullptr : &problem.get_data().get_task();
        if (lifted != nullptr) lint(*lifted, task, diagnostics);
        CheckResult result{.warnings = diagnostics, .task_size = problem.get_task_size()};
        if (task == nullptr) return result;
        result.sas_variable_count = find_variables(*task, Grouping::Plain).size();
        result.unsolvability_reason = detect_trivial_unsolvability(*task, lifted);
        return result;
    });
}

}  // namespace plansat
