// The validator's interface to a lifted or ground task: a current state, and actions that are looked up by
// their text.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "pddl/lifted_task.hpp"
#include "task/task.hpp"
#include "util/bitset.hpp"

namespace plansat {

/// A basic atom, identified by its bit in a snapshot, and a truth value.
struct AtomValue {
    std::size_t bit = 0;
    bool value = true;
    AtomValue operator~() const { return {bit, !value}; }
    auto operator<=>(const AtomValue&) const = default;
};

enum class EffectScope { All, Fired };

class PlanSimulator {
public:
    /// One bit for each atom that can change. Equal states give equal snapshots.
    using Snapshot = std::vector<BitWord>;

    struct Selection {
        std::string action{};         ///< in plan file syntax
        std::size_t candidates = 0;   ///< the task may have several actions of one name
        std::string error_message{};  ///< set if `candidates` is 0
    };

    PlanSimulator() = default;
    PlanSimulator(const PlanSimulator&) = delete;
    PlanSimulator& operator=(const PlanSimulator&) = delete;
    virtual ~PlanSimulator() = default;

    virtual bool is_action(std::string_view text) = 0;
    /// Selects the actions that match `text`. Each `candidate` parameter below is an index into them.
    virtual Selection select(std::string_view text) = 0;
    /// Nothing if the candidate cannot be applied in the current state.
    virtual std::optional<Cost> get_cost(std::size_t candidate) = 0;
    /// Why the candidate is inapplicable in the current state.
    virtual std::string explain_inapplicability(std::size_t candidate) = 0;
    virtual void apply(std::size_t candidate) = 0;
    /// A part of the goal that does not hold.
    virtual std::optional<std::string> find_unsatisfied_goal() = 0;

    /// The effects whose conditions hold in the current state. An atom may be both added and deleted.
    virtual std::vector<AtomValue> get_fired_effects(std::size_t candidate) = 0;
    virtual std::vector<AtomValue> get_possible_effects(std::size_t candidate) = 0;
    /// The literals that occur in these conditions, with each derived atom expanded through its axioms.
    virtual std::vector<AtomValue> get_precondition_reads(std::size_t candidate) = 0;
    virtual std::vector<AtomValue> get_effect_condition_reads(std::size_t candidate, EffectScope scope) = 0;
    /// Some of the literals that these conditions imply.
    virtual std::vector<AtomValue> get_required_preconditions(std::size_t candidate) = 0;
    virtual std::vector<AtomValue> get_required_goals() = 0;
    /// The declared operator mutexes that contain the candidate.
    virtual std::span<const GroupId> get_operator_groups(std::size_t candidate) = 0;
    /// False if a grounder may split the candidate into one operator for each disjunct.
    virtual bool is_single_operator(std::size_t candidate) = 0;

    virtual bool holds(AtomValue atom) const = 0;
    /// Does not update the derived atoms; `derive_atoms` does.
    virtual void assign_atoms(std::span<const AtomValue> values) = 0;
    virtual void derive_atoms() = 0;

    virtual Snapshot save() const = 0;
    virtual void restore(const Snapshot& snapshot) = 0;
    /// Empty for an auxiliary atom.
    virtual std::string get_atom_text(std::size_t bit) const = 0;

    virtual int get_cost_decimals() const = 0;
    virtual bool has_unit_costs() const = 0;
};

/// Both start in the initial state. `task` must outlive the simulator.
std::unique_ptr<PlanSimulator> make_plan_simulator(const pddl::LiftedTask& task);
std::unique_ptr<PlanSimulator> make_plan_simulator(const Task& task);

}  // namespace plansat
