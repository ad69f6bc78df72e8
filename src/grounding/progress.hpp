#pragma once

#include <atomic>
#include <mutex>
#include <span>
#include <string>

#include "pddl/lifted_task.hpp"

namespace plansat {

/// Records which action or condition dominates the size of a grounding. One grounding writes it; any thread
/// may call `describe` at any time, also after the grounding has thrown, for as long as the lifted task
/// exists.
class GroundingProgress {
public:
    /// A lower-case sentence without a full stop. It names the action with the most instances so far, and the
    /// object count of each parameter. Empty if there is nothing to name yet.
    std::string describe() const;

    void start(const pddl::LiftedTask& lifted);
    /// Records that `action` has at least `instance_count` instances.
    void record_instances(pddl::ActionId action, std::size_t instance_count) {
        if (instance_count <= largest_action_.load(std::memory_order_relaxed).instance_count) return;
        largest_action_.store({action, static_cast<std::uint32_t>(instance_count)},
                              std::memory_order_relaxed);
    }
    /// Names the axiom or goal that is being instantiated; empty for none.
    void set_subject(std::string subject);

private:
    struct alignas(std::uint64_t) LargestAction {
        pddl::ActionId action;
        std::uint32_t instance_count;
    };

    std::atomic<LargestAction> largest_action_{LargestAction{{}, 0}};
    mutable std::mutex mutex_;  ///< guards the members below
    const pddl::LiftedTask* lifted_ = nullptr;
    std::string subject_;
};

namespace grounding {

/// Such as "?from: 20 objects, ?to: 20 objects".
std::string describe_variable_domains(const pddl::LiftedTask& lifted,
                                      std::span<const pddl::Variable> variables);

}  // namespace grounding
}  // namespace plansat
