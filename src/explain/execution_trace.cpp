#include "explain/execution_trace.hpp"

#include <cassert>
#include <set>

#include "task/indexes.hpp"
#include "task/simulator.hpp"
#include "util/context.hpp"

namespace plansat::explanation {
namespace {

std::vector<Literal> find_unsatisfied(const State& state, std::span<const Literal> literals) {
    std::vector<Literal> missing(std::from_range, literals);
    std::erase_if(missing, [&](Literal literal) { return state.holds(literal); });
    return missing;
}

ExecutionTrace execute_in_order(const Task& task, GroundPlan plan, int horizon) {
    assert(plan.ops.size() == plan.steps.size() && std::ranges::is_sorted(plan.steps));
    ExecutionTrace trace{std::move(plan), {task.initial}};
    Simulator simulator(task);
    State state = task.initial;
    std::size_t next = 0;
    for (int step = 0; step < horizon; ++step) {
        for (; next < trace.plan.ops.size() && trace.plan.steps[next] == step; ++next) {
            const OpId op = trace.plan.ops[next];
            if (!simulator.is_applicable(state, op)) {
                trace.failure = {step, next, find_unsatisfied(state, task.preconditions[op])};
                return trace;
            }
            simulator.apply(state, op);
        }
        check_limits(static_cast<Work>(state.get_words().size()));
        trace.states.push_back(state);
    }
    if (!state.holds(task.goal)) trace.failure = {horizon, std::nullopt, find_unsatisfied(state, task.goal)};
    return trace;
}

GroundPlan reverse_within_steps(GroundPlan plan) {
    for (auto first = plan.steps.begin(); first != plan.steps.end();) {
        const auto last = std::upper_bound(first, plan.steps.end(), *first);
        std::reverse(plan.ops.begin() + (first - plan.steps.begin()),
                     plan.ops.begin() + (last - plan.steps.begin()));
        first = last;
    }
    return plan;
}

class CausalLinkFinder {
public:
    CausalLinkFinder(const Task& task, const GroundPlan& plan)
        : task_(task),
          axioms_by_head_(index_axioms_by_head(task)),
          state_(task.initial),
          producers_(task.facts.size()),
          causal_links_(plan.ops.size()),
          preventive_links_(plan.ops.size()) {
        Simulator simulator(task);
        for (std::size_t action = 0; action < plan.ops.size(); ++action) {
            link_conditions(plan.ops[action], action);
            const State before = state_;
            simulator.apply(state_, plan.ops[action]);
            for (const Literal change : compute_changes(task, before, state_))
                producers_[change.get_fact()] = action;
        }
        for (const Literal goal : task.goal) add_links(goal, std::nullopt, causal_links_);
    }

    /// A link that prevents a conditional effect counts only for an action that has no other link.
    std::vector<std::vector<CausalLink>> take_links() && {
        for (std::size_t action = 0; action < causal_links_.size(); ++action) {
            if (causal_links_[action].empty()) causal_links_[action] = preventive_links_[action];
        }
        return std::move(causal_links_);
    }

private:
    using Links = std::vector<std::vector<CausalLink>>;

    void link_conditions(OpId op, std::size_t action) {
        for (const Literal condition : task_.preconditions[op]) add_links(condition, action, causal_links_);
        for (const EffectId effect : task_.get_conditional_effects(op)) {
            const bool fires = state_.holds(task_.effect_conditions[effect]);
            for (const Literal conjunct : task_.effect_conditions[effect]) {
                if (fires) add_links(conjunct, action, causal_links_);
                if (!state_.holds(conjunct)) add_links(~conjunct, action, preventive_links_);
            }
        }
    }

    /// Regresses the true literal `condition` through the axioms, and links the producers of the basic
    /// literals that support it.
    void add_links(Literal condition, std::optional<std::size_t> action, Links& links) const {
        const bool is_auxiliary = task_.facts[condition.get_fact()].kind == FactKind::Auxiliary;
        std::set<Literal> seen{condition};
        for (std::vector<Literal> open{condition}; !open.empty();) {
            check_limits();
            const Literal literal = open.back();
            open.pop_back();
            const std::optional<std::size_t> producer = producers_[literal.get_fact()];
            if (producer && !task_.is_derived(literal.get_fact())) {
                const CausalLink link{literal, action, is_auxiliary ? literal : condition};
                std::vector<CausalLink>& producer_links = links[*producer];
                if (!std::ranges::contains(producer_links, link)) producer_links.push_back(link);
            }
            for (const AxiomId axiom : axioms_by_head_[literal.get_fact()]) {
                if (state_.holds(task_.axiom_bodies[axiom]) != literal.is_positive()) continue;
                for (const Literal conjunct : task_.axiom_bodies[axiom]) {
                    const Literal reason = literal.is_positive() ? conjunct : ~conjunct;
                    if (state_.holds(reason) && seen.insert(reason).second) open.push_back(reason);
                }
            }
        }
    }

    const Task& task_;
    JaggedArray<FactId, AxiomId> axioms_by_head_;
    State state_;
    IdVector<FactId, std::optional<std::size_t>> producers_;  ///< the last action that changed a fact
    Links causal_links_;
    Links preventive_links_;
};

}  // namespace

ExecutionTrace build_trace(const Task& task, GroundPlan plan, int horizon, bool any_order) {
    ExecutionTrace trace = execute_in_order(task, std::move(plan), horizon);
    if (trace.failure || !any_order) return trace;
    ExecutionTrace reversed_trace = execute_in_order(task, reverse_within_steps(trace.plan), horizon);
    return reversed_trace.failure ? reversed_trace : trace;
}

std::vector<std::vector<CausalLink>> find_causal_links(const Task& task, const GroundPlan& plan) {
    return CausalLinkFinder(task, plan).take_links();
}

std::vector<Literal> compute_changes(const Task& task, const State& before, const State& after) {
    check_limits(static_cast<Work>(task.facts.size()));
    std::vector<Literal> changed;
    for (const FactId fact : task.facts.get_ids()) {
        if (before.holds(fact) == after.holds(fact) || task.facts[fact].kind == FactKind::Auxiliary) continue;
        changed.emplace_back(fact, after.holds(fact));
    }
    return changed;
}

}  // namespace plansat::explanation
