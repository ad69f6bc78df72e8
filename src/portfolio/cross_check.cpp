#include "portfolio/cross_check.hpp"

#include <format>
#include <set>

#include "util/exception.hpp"

namespace plansat {
namespace {

[[noreturn]] void throw_mismatch(const std::string& sat_claim, std::optional<std::size_t> shortest) {
    throw Exception(ErrorKind::Internal,
                    std::format("cross-check mismatch: SAT {}, but forward search {}", sat_claim,
                                shortest ? std::format("finds a shortest plan of length {}", *shortest)
                                         : "proves that there is no plan"));
}

}  // namespace

void compare_with_search(const SolveResult& sat, std::optional<std::size_t> shortest) {
    if (!shortest) {
        if (sat.plan) throw_mismatch("finds a plan", shortest);
        return;
    }
    if (sat.status == Status::Unsolvable) throw_mismatch("calls the task unsolvable", shortest);
    for (const HorizonReport& report : sat.horizons) {
        if (report.result == SatResult::Unsat && static_cast<std::size_t>(report.horizon) >= *shortest) {
            throw_mismatch(std::format("refutes horizon {}", report.horizon), shortest);
        }
    }
    if (!sat.plan) return;
    const std::size_t length = sat.plan->actions.size();
    const std::size_t steps = std::set(sat.plan->steps.begin(), sat.plan->steps.end()).size();
    if (length < *shortest) throw_mismatch(std::format("finds a plan of length {}", length), shortest);
    if (sat.proven.steps && steps > *shortest) throw_mismatch(std::format("needs {} steps", steps), shortest);
    if (sat.proven.length && length != *shortest)
        throw_mismatch(std::format("needs {} actions", length), shortest);
}

}  // namespace plansat
