#include "explain/horizon_analyzer.hpp"

#include <cassert>
#include <set>

#include "explain/visiting_sink.hpp"

namespace plansat::explanation {
namespace {

/// The solver loads this many clauses in about a second.
constexpr std::int64_t max_solved_clauses = 4'000'000;
constexpr std::int64_t max_solved_variables = 2'000'000;
constexpr int max_solved_horizon = 10'000;
constexpr std::size_t max_violations = 4;

/// The negations of all operator variables, last step first. As preferred literals, they yield a plan without
/// redundant actions, whose idle steps come last.
std::vector<Lit> make_idle_literals(const Formula& formula, int horizon) {
    std::vector<Lit> literals;
    for (int time = 0; time < horizon; ++time) {
        for (const OpId op : formula.get_task().operators.get_ids())
            literals.push_back(~formula.get_actions(time)[op]);
    }
    std::ranges::reverse(literals);
    return literals;
}

/// The value that the model gives each operator at each step.
std::vector<Lit> get_action_assignment(const Formula& formula, int horizon, const Model& model) {
    std::vector<Lit> assignment = make_idle_literals(formula, horizon);
    for (Lit& lit : assignment) lit = model.holds(lit) ? lit : ~lit;
    return assignment;
}

/// Within a state, a fact that is wrongly true is more informative than one that is wrongly false, so it
/// comes first.
std::optional<Divergence> find_first_divergence(const Formula& formula, const Model& model,
                                                std::span<const State> states) {
    for (int time = 0; std::cmp_less(time, states.size()); ++time) {
        for (const bool value : {true, false}) {
            for (const FactId fact : formula.get_task().facts.get_ids()) {
                const Literal literal(fact, value);
                const bool holds_in_execution = states[static_cast<std::size_t>(time)].holds(literal);
                if (!holds_in_execution && model.holds(formula.get_state_variables(time)[literal]))
                    return Divergence{time, literal};
            }
        }
    }
    return std::nullopt;
}

void block_last_plan(BudgetedSolver& solver, const Formula& formula, int horizon) {
    std::vector<Lit> clause = get_action_assignment(formula, horizon, solver.get_model());
    for (Lit& lit : clause) lit = ~lit;
    solver.get_sat_solver().receive_clause(Family::Goal, clause);
}

}  // namespace

HorizonAnalyzer::HorizonAnalyzer(const Input& input, const Task& task, const FormulaOptions& options)
    : input_(input), formula_(task, options) {}

bool HorizonAnalyzer::is_too_large(int horizon) {
    return horizon > max_solved_horizon || formula_.get_variable_count(horizon) > max_solved_variables ||
           formula_.get_size(horizon).clauses > max_solved_clauses;
}

Formula& HorizonAnalyzer::get_complete_formula() {
    if (!complete_formula_) {
        const EncodingDefinition* encoding = formula_.get_options().encoding;
        complete_formula_ =
            std::make_unique<Formula>(formula_.get_task(), FormulaOptions{.encoding = encoding});
    }
    return *complete_formula_;
}

std::vector<Lit> HorizonAnalyzer::get_goal_literals(int horizon) {
    std::vector<Lit> goal;
    VisitingSink units([&](Family, Clause clause) { goal.push_back(clause.front()); });
    formula_.add_goal(horizon, units);
    return goal;
}

ExecutionTrace HorizonAnalyzer::execute_model(const Model& model, int horizon) const {
    const EncodingDefinition* encoding = formula_.get_options().encoding;
    const bool any_order = is_weakened() && is_order_independent(encoding);
    return build_trace(formula_.get_task(),
                       formula_.read_plan(horizon, [&](Lit lit) { return model.holds(lit); }), horizon,
                       any_order);
}

HorizonSearch HorizonAnalyzer::find_first_horizon(int max_horizon, Work work_limit) {
    if (search_result_) return *search_result_;
    search_solver_ = std::make_unique<BudgetedSolver>();
    BudgetedSolver& solver = *search_solver_;
    solver.set_work_limit(work_limit);
    SatResult result = SatResult::Unsat;
    for (int horizon = 0; result == SatResult::Unsat && horizon <= max_horizon && !is_too_large(horizon);
         ++horizon) {
        horizon == 0 ? formula_.add_initial_state(solver.get_sat_solver())
                     : formula_.add_step(horizon - 1, solver.get_sat_solver());
        result = solver.solve(get_goal_literals(horizon));
        if (result == SatResult::Unsat) max_refuted_horizon_ = horizon;
    }
    // Horizon 0 would show no step at all.
    return search_result_.emplace(result == SatResult::Sat
                                      ? HorizonSearch{max_refuted_horizon_ + 1, true}
                                      : HorizonSearch{std::max(max_refuted_horizon_, 1), false});
}

HorizonAnalysis HorizonAnalyzer::analyze_horizon(int horizon, AnalysisDepth depth, Work work_limit) {
    assert(horizon >= 0);
    HorizonAnalysis analysis{.horizon = horizon, .is_too_large = is_too_large(horizon)};
    if (horizon <= max_refuted_horizon_) analysis.result = SatResult::Unsat;
    if (analysis.is_too_large || work_limit <= 0) return analysis;
    // Later steps in `search_solver_` do not affect the result, as they can be idle. Horizon 0 is excluded,
    // because only state 0 may lack the constraints of a planning graph layer.
    if (horizon > 0 && horizon <= max_refuted_horizon_) {
        analysis.work -= search_solver_->get_sat_solver().get_work();
        find_goal_core(*search_solver_, analysis, work_limit / 2);
        analysis.work += search_solver_->get_sat_solver().get_work();
    } else {
        decide_horizon(analysis, depth, work_limit);
    }
    if (analysis.refutation && depth == AnalysisDepth::Full) find_family_core(analysis, work_limit / 2);
    return analysis;
}

void HorizonAnalyzer::decide_horizon(HorizonAnalysis& analysis, AnalysisDepth depth, Work work_limit) {
    BudgetedSolver solver(formula_.get_variable_count(analysis.horizon));
    formula_.add_initial_state(solver.get_sat_solver());
    for (int time = 0; time < analysis.horizon; ++time) formula_.add_step(time, solver.get_sat_solver());
    solver.set_work_limit(work_limit);
    const bool is_reused = reuse_spurious_plan(solver, analysis.horizon);
    analysis.result = is_reused ? SatResult::Sat : solver.solve(get_goal_literals(analysis.horizon));
    if (analysis.result == SatResult::Unsat) find_goal_core(solver, analysis, work_limit / 2);
    if (analysis.result == SatResult::Sat) {
        formula_.add_goal(analysis.horizon, solver.get_sat_solver());
        std::vector<Lit> fixed;
        solver.set_work_limit(work_limit / 3);
        if (!is_reused) solver.find_preferred_model(make_idle_literals(formula_, analysis.horizon), fixed);
        analyze_model(solver, analysis, work_limit / 3);
        solver.set_work_limit(work_limit / 2);
        if (depth == AnalysisDepth::Full) analysis.count = count_plans(solver, analysis.horizon);
    }
    analysis.work += solver.get_sat_solver().get_work();
}

/// Tests whether the spurious plan of a shorter horizon, padded with idle steps, is a model at `horizon`.
bool HorizonAnalyzer::reuse_spurious_plan(BudgetedSolver& solver, int horizon) {
    if (!spurious_plan_ || (!spurious_plan_->steps.empty() && spurious_plan_->steps.back() >= horizon))
        return false;
    Model model;
    for (std::size_t i = 0; i < spurious_plan_->ops.size(); ++i)
        model.set(formula_.get_actions(spurious_plan_->steps[i])[spurious_plan_->ops[i]]);
    std::vector<Lit> assumptions = get_goal_literals(horizon);
    for (const Lit idle : make_idle_literals(formula_, horizon))
        assumptions.push_back(model.holds(~idle) ? ~idle : idle);
    return solver.solve(assumptions) == SatResult::Sat;
}

void HorizonAnalyzer::find_goal_core(BudgetedSolver& solver, HorizonAnalysis& analysis, Work work_limit) {
    std::vector<Lit> core = get_goal_literals(analysis.horizon);
    solver.set_work_limit(work_limit);
    Refutation& refutation = analysis.refutation.emplace();
    refutation.goals_minimal = solver.minimize_core(core);
    assert(std::ranges::all_of(
        core, [&](Lit lit) { return formula_.get_meaning(lit).kind == VariableKind::Fact; }));
    for (const Lit lit : core)
        refutation.goals.emplace_back(FactId(formula_.get_meaning(lit).subject), lit.is_positive());
}

/// Guards each family's clauses with a selector literal, and minimizes the set of selectors.
void HorizonAnalyzer::find_family_core(HorizonAnalysis& analysis, Work work_limit) {
    assert(analysis.refutation);
    Refutation& refutation = *analysis.refutation;
    BudgetedSolver solver(formula_.get_variable_count(analysis.horizon));
    std::map<Family, Lit> selectors;
    VisitingSink guard([&](Family family, Clause clause) {
        Lit& selector = selectors[family];
        if (!selector.is_valid()) selector = solver.allocate_variable();
        solver.get_sat_solver().add(family, ~selector, clause);
    });
    formula_.add_initial_state(guard);
    for (int time = 0; time < analysis.horizon; ++time) formula_.add_step(time, guard);
    for (const Literal goal : refutation.goals)
        guard.add(Family::Goal, formula_.get_state_variables(analysis.horizon)[goal]);

    std::vector<Lit> core;
    core.reserve(selectors.size());
    for (const auto& [family, selector] : selectors) core.push_back(selector);
    solver.set_work_limit(work_limit);
    refutation.families_minimal = solver.minimize_core(core);
    for (const auto& [family, selector] : selectors) {
        if (std::ranges::contains(core, selector)) refutation.families.push_back(family);
    }
    analysis.work += solver.get_sat_solver().get_work();
}

void HorizonAnalyzer::analyze_model(BudgetedSolver& solver, HorizonAnalysis& analysis, Work work_limit) {
    solver.set_work_limit(work_limit / 4);
    align_facts_with_trace(solver, analysis);
    if (is_weakened() && !analysis.is_spurious()) find_spurious_model(analysis, work_limit);
    if (is_weakened() && analysis.is_spurious()) {
        list_violations(analysis);
        analysis.divergence = find_first_divergence(formula_, analysis.model, analysis.trace->states);
        spurious_plan_ = analysis.trace->plan;
        return;
    }
    analysis.plan = check_plan(input_, formula_.get_task(), analysis.trace->plan);
    analysis.trace->causal_links = find_causal_links(formula_.get_task(), analysis.trace->plan);
}

/// Keeps the operators of the last model, and makes its facts agree with the execution wherever possible.
void HorizonAnalyzer::align_facts_with_trace(BudgetedSolver& solver, HorizonAnalysis& analysis) const {
    analysis.trace = execute_model(solver.get_model(), analysis.horizon);
    const std::vector<State>& states = analysis.trace->states;
    std::vector<Lit> executed_literals;
    for (int time = 0; time <= analysis.horizon; ++time) {
        const State& state = states[std::min(static_cast<std::size_t>(time), states.size() - 1)];
        for (const FactId fact : formula_.get_task().facts.get_ids()) {
            executed_literals.push_back(formula_.get_state_variables(time)[Literal(fact, state.holds(fact))]);
        }
    }
    std::vector<Lit> fixed = get_action_assignment(formula_, analysis.horizon, solver.get_model());
    std::vector<Lit> assumptions = fixed;
    assumptions.append_range(executed_literals);
    if (solver.solve(assumptions) != SatResult::Sat) solver.find_preferred_model(executed_literals, fixed);
    analysis.model = solver.get_model();
}

/// A spurious model violates an omitted constraint. The converse does not hold, so this enumerates such
/// models.
void HorizonAnalyzer::find_spurious_model(HorizonAnalysis& analysis, Work work_limit) {
    const FormulaOptions& options = formula_.get_options();
    if (!is_within_size_limit(formula_.get_task(), options.encoding)) return;
    if (get_complete_formula().get_size(analysis.horizon).clauses > max_solved_clauses) return;
    BudgetedSolver solver(formula_.get_variable_count(analysis.horizon));
    formula_.add_all(analysis.horizon, solver.get_sat_solver());
    std::vector<Lit> violation_literals;
    VisitingSink violation_encoder([&](Family family, Clause clause) {
        if (!options.as_written && family != options.drop) return;
        violation_literals.push_back(solver.allocate_variable());
        for (const Lit lit : clause) solver.get_sat_solver().add(family, ~violation_literals.back(), ~lit);
    });
    get_complete_formula().add_all(analysis.horizon, violation_encoder);
    solver.get_sat_solver().receive_clause(Family::Goal, violation_literals);

    solver.set_work_limit(work_limit);
    for (std::size_t model_count = 0; model_count < PlanCount::max_count; ++model_count) {
        const SatResult result = solver.solve();
        analysis.all_models_valid = result == SatResult::Unsat;
        if (result != SatResult::Sat) break;
        if (execute_model(solver.get_model(), analysis.horizon).failure) {
            align_facts_with_trace(solver, analysis);
            break;
        }
        block_last_plan(solver, formula_, analysis.horizon);
    }
    analysis.work += solver.get_sat_solver().get_work();
}

void HorizonAnalyzer::list_violations(HorizonAnalysis& analysis) {
    if (!is_within_size_limit(formula_.get_task(), formula_.get_options().encoding)) return;
    VisitingSink checker([&](Family family, Clause clause) {
        if (std::ranges::any_of(clause, [&](Lit lit) { return analysis.model.holds(lit); })) return;
        analysis.violated.add(to_implication(family, clause), max_violations);
    });
    get_complete_formula().add_all(analysis.horizon, checker);
}

PlanCount HorizonAnalyzer::count_plans(BudgetedSolver& solver, int horizon) const {
    PlanCount count;
    // One action can be compiled into several operators with the same name.
    std::set<std::set<std::pair<int, std::string>>> seen;
    SatResult result = solver.solve();
    for (; result == SatResult::Sat && seen.size() < PlanCount::max_count; result = solver.solve()) {
        const ExecutionTrace trace = execute_model(solver.get_model(), horizon);
        std::set<std::pair<int, std::string>> actions;
        for (std::size_t i = 0; i < trace.plan.ops.size(); ++i) {
            actions.emplace(trace.plan.steps[i], formula_.get_task().get_text(trace.plan.ops[i]));
        }
        if (seen.insert(std::move(actions)).second) ++(trace.failure ? count.spurious : count.plans);
        block_last_plan(solver, formula_, horizon);
    }
    count.complete = result == SatResult::Unsat;
    return count;
}

}  // namespace plansat::explanation
