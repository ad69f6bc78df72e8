// A task unrolled in time: an encoding's clauses for one state and one step, instantiated for any horizon.
#pragma once

#include <functional>
#include <optional>

#include "cnf/dimacs.hpp"
#include "encodings/encoding.hpp"
#include "encodings/landmark_counter.hpp"
#include "encodings/registry.hpp"
#include "task/plan.hpp"
#include "util/bitset.hpp"

namespace plansat {

class Analyses;
class DeadEnds;
class Mutexes;

struct FormulaOptions {
    const EncodingDefinition* encoding = &forall_encoding;
    std::optional<Family> drop{};
    bool as_written = false;
    std::vector<OpId> order{};  ///< for `chained`; replaces its default operator order
    /// Gives each state a variable that implies the goal there, for a solver to assume.
    bool goal_variable = false;

    // Derived clauses. Each kind is omitted for the encodings that do not need it, or for which it is
    // unsound.
    bool invariants = false;
    std::shared_ptr<const Mutexes> mutexes{};  ///< more invariants
    bool break_symmetries = false;
    std::shared_ptr<const DeadEnds> dead_ends{};              ///< needs `mutexes`
    std::shared_ptr<const StepRelaxation> step_relaxation{};  ///< for the encoding's semantics
};

/// The encoding with the derived clauses that it can take, unless `plain`.
FormulaOptions make_formula_options(Analyses& analyses, const EncodingDefinition* encoding, bool plain);
/// The same without the families that follow from the goal, whose analyses take longer than an easy task
/// does.
FormulaOptions make_forward_formula_options(Analyses& analyses, const EncodingDefinition* encoding,
                                            bool plain);

using ClauseId = Id<struct ClauseTag>;

/// Clauses over the variables of time 0, and of the facts of time 1.
struct ClauseTemplate {
    JaggedArray<ClauseId, Lit> clauses;
    IdVector<ClauseId, Family> families;
};

/// Each time has a block of `get_period()` variables: the facts, the state's auxiliary variables, the
/// operators, the conditional effects and the step's auxiliary variables. The last time has no step.
class Formula {
public:
    /// `task` must outlive the formula.
    Formula(const Task& task, FormulaOptions options);

    const Task& get_task() const { return task_; }
    const FormulaOptions& get_options() const { return options_; }

    /// Throws if the horizon needs more variables than a formula can have.
    void check_horizon(int horizon) const;
    FormulaSize get_size(int horizon);
    /// Without the goal variables, which only a solver has.
    FormulaSize get_exported_size(int horizon);
    /// The first step whose clauses all later steps repeat, or `horizon` if that is less.
    int find_first_repeating_step(int horizon) { return encoding_->find_first_repeating_step(horizon); }
    /// The whole formula of one horizon.
    void add_all(int horizon, ClauseSink& sink);
    /// The same in parts, for an incremental solver: state 0, then each step with its successor state.
    void add_initial_state(ClauseSink& sink);
    void add_step(int time, ClauseSink& sink);
    void add_goal(int horizon, ClauseSink& sink) const;

    std::int32_t get_period() const { return variables_.get_count(); }
    std::int64_t get_variable_count(int horizon) const {
        return std::int64_t{horizon} * get_period() + state_size_;
    }
    StateVariables get_state_variables(int time) const { return StateVariables(time * get_period() + 1); }
    ActionVariables get_actions(int time) const {
        return {time * get_period() + state_size_ + 1, task_.operators.size()};
    }
    Lit get_goal_variable(int time) const { return goal_variable_.shift_by(time * get_period()); }
    int get_time(Lit lit) const { return (lit.get_variable() - 1) / get_period(); }
    VariableMeaning get_meaning(Lit lit) const {
        return variables_.get_meaning((lit.get_variable() - 1) % get_period() + 1);
    }
    /// The name of the variable of `lit`, without its time.
    std::string get_variable_name(Lit lit) const;

    const ClauseTemplate& get_state_template() const { return state_; }
    const ClauseTemplate& get_step_template() const { return step_; }
    /// Every operator, in the order in which a step runs them.
    std::span<const OpId> get_order() const { return order_; }
    GroundPlan read_plan(int horizon, const std::function<bool(Lit)>& is_true) const;

private:
    void record_state();
    void record_step();

    void add_state(int time, ClauseSink& sink);
    /// Skips the clauses that `false_variables`, numbered as at time 0, satisfy. That set may be empty.
    void instantiate_template(const ClauseTemplate& clause_template, int time, ClauseSink& sink,
                              const Bitset& false_variables) const;

    const Task& task_;
    FormulaOptions options_;
    std::unique_ptr<Encoding> encoding_;
    std::vector<OpId> order_;
    VariableAllocator variables_;
    std::int32_t state_size_ = 0;
    Lit goal_variable_;
    std::optional<LandmarkCountClauses> landmark_counter_;
    std::vector<std::pair<Family, Lit>> goal_units_;  ///< at time 0
    ClauseTemplate state_;
    ClauseTemplate step_;
    std::vector<std::int64_t>
        cumulative_clause_counts_;  ///< by horizon, without the goal; only for layered encodings
};

}  // namespace plansat
