// Decides one horizon, and extracts an unsatisfiable core or a model.
#pragma once

#include "cnf/implication.hpp"
#include "explain/budgeted_solver.hpp"
#include "explain/execution_trace.hpp"
#include "explain/formula_statistics.hpp"
#include "explain/truncated_list.hpp"
#include "validation/check_plan.hpp"

namespace plansat::explanation {

struct Refutation {
    std::vector<Literal> goals{};    ///< cannot hold together
    bool goals_minimal = false;      ///< without any one of them, the others can
    std::vector<Family> families{};  ///< enough to refute those goals
    bool families_minimal = false;
};

/// Plans differ if some step runs different actions.
struct PlanCount {
    static constexpr std::size_t max_count = 1000;

    std::size_t plans = 0;
    std::size_t spurious = 0;
    bool complete = false;  ///< false if `max_count` or the work limit ended the enumeration
};

/// A literal that holds in a state of the model, but not in that state of the plan's execution.
struct Divergence {
    int state = 0;
    Literal literal;
};

struct HorizonAnalysis {
    int horizon = 0;
    SatResult result = SatResult::Unknown;
    bool is_too_large = false;  ///< the formula exceeds the size limits, and was not solved
    Work work = 0;

    std::optional<Refutation> refutation{};

    std::optional<ExecutionTrace> trace{};
    Model model{};               ///< the model from which `trace` was decoded
    std::optional<Plan> plan{};  ///< only if the execution succeeds
    std::optional<PlanCount> count{};
    std::optional<Divergence> divergence{};  ///< the first divergence of a spurious model
    TruncatedList<Implication> violated{};   ///< the omitted constraints that a spurious model violates
    bool all_models_valid = false;  ///< it is proven that each model of the weakened formula is a plan

    bool is_spurious() const { return trace && trace->failure; }
};

enum class AnalysisDepth {
    Verdict,  ///< with the plan, or with the goal core
    Full,     ///< also the number of plans, or the families that the refutation needs
};

struct HorizonSearch {
    int horizon = 0;  ///< the first with a model, or else the last that was refuted
    bool found = false;
};

class HorizonAnalyzer {
public:
    /// `input` and `task` must outlive it.
    HorizonAnalyzer(const Input& input, const Task& task, const FormulaOptions& options);

    Formula& get_formula() { return formula_; }
    const Formula& get_formula() const { return formula_; }
    /// Searches the horizons up to `max_horizon`. Later calls return the cached result.
    HorizonSearch find_first_horizon(int max_horizon, Work work_limit);
    /// Spends up to `work_limit` on deciding `horizon`, and as much again on the analysis. Prefers a spurious
    /// model to a valid one.
    HorizonAnalysis analyze_horizon(int horizon, AnalysisDepth depth, Work work_limit);

private:
    bool is_weakened() const { return formula_.get_options().drop || formula_.get_options().as_written; }
    bool is_too_large(int horizon);
    Formula& get_complete_formula();
    std::vector<Lit> get_goal_literals(int horizon);
    ExecutionTrace execute_model(const Model& model, int horizon) const;
    void find_goal_core(BudgetedSolver& solver, HorizonAnalysis& analysis, Work work_limit);
    void find_family_core(HorizonAnalysis& analysis, Work work_limit);
    void decide_horizon(HorizonAnalysis& analysis, AnalysisDepth depth, Work work_limit);
    bool reuse_spurious_plan(BudgetedSolver& solver, int horizon);
    void analyze_model(BudgetedSolver& solver, HorizonAnalysis& analysis, Work work_limit);
    void align_facts_with_trace(BudgetedSolver& solver, HorizonAnalysis& analysis) const;
    void find_spurious_model(HorizonAnalysis& analysis, Work work_limit);
    void list_violations(HorizonAnalysis& analysis);
    PlanCount count_plans(BudgetedSolver& solver, int horizon) const;

    const Input& input_;
    Formula formula_;
    std::optional<HorizonSearch> search_result_;
    std::unique_ptr<BudgetedSolver> search_solver_;  ///< keeps the clauses learned on the refuted horizons
    std::optional<GroundPlan> spurious_plan_;        ///< the spurious plan that was found last
    int max_refuted_horizon_ = -1;                   ///< all horizons up to this one are unsatisfiable
    std::unique_ptr<Formula> complete_formula_;      ///< with every family, over the same variables
};

}  // namespace plansat::explanation
