#include "explain/messages.hpp"

#include <cassert>
#include <format>

#include "util/text.hpp"

namespace plansat::explanation {
namespace {

struct KindDescription {
    std::string_view label;
    std::string_view description;
};

KindDescription get_kind_description(VariableKind kind) {
    switch (kind) {
        case VariableKind::Fact: return {"proposition", "True if the proposition holds in this state."};
        case VariableKind::Operator: return {"operator", "True if the operator runs in this step."};
        case VariableKind::Effect: return {"fires", "True if this conditional effect takes place."};
        case VariableKind::NoOp:
            return {"no-op", "True if the proposition is carried over to the next state."};
        case VariableKind::ChainAux:
            return {"broken", "True once an earlier operator of the step makes this condition false."};
        case VariableKind::IntermediateValue:
            return {"meanwhile", "True if the proposition holds part of the way through the step."};
        case VariableKind::AtMostOneAux:
            return {"taken", "True once a member of a group is true, so that no later one may be."};
        case VariableKind::AxiomUsed: return {"rule", "True if this axiom derives its proposition."};
        case VariableKind::RankBit: return {"rank-bit", "A binary digit of this derived proposition's rank."};
        case VariableKind::RankLess:
            return {"rank-less", "True if the lower digits show that an axiom's body ranks lower."};
        default: return {"auxiliary", "It speeds up the solver."};
    }
}

std::string describe_refutation(const Task& task, const Refutation& refutation, int horizon) {
    const std::vector<std::string> goals = format_literals(task, refutation.goals);
    const std::string when = horizon == 0
                                 ? "in the initial state"
                                 : "after " + format_count(static_cast<std::size_t>(horizon), "step");
    if (goals.size() == 1) return std::format("The goal {} cannot hold {}.", goals.front(), when);
    return std::format("The goals {} cannot hold together {}.", format_enumeration(goals, SIZE_MAX), when);
}

std::string describe_failure(const Task& task, const ExecutionTrace& trace, const ExecutionFailure& failure) {
    const std::string missing = format_enumeration(format_literals(task, failure.missing));
    const bool is_singular = failure.missing.size() == 1;
    if (!failure.action) {
        return std::format("It breaks at the end, in state {}: the {} {} {} not hold.", failure.step,
                           is_singular ? "goal" : "goals", missing, is_singular ? "does" : "do");
    }
    return std::format("It breaks at step {}: {} needs {}, which {} not hold.", failure.step,
                       format_operator(task, trace.plan.ops[*failure.action]), missing,
                       is_singular ? "does" : "do");
}

std::string describe_plan_count(const PlanCount& count) {
    std::string text = format_count(count.plans, count.plans > 1 ? "different plan" : "plan");
    if (count.spurious > 0) text += std::format(" and {}", format_count(count.spurious, "spurious one"));
    if (count.complete) return std::format("This horizon has exactly {}.", text);
    if (count.plans + count.spurious == PlanCount::max_count) {
        return std::format("This horizon has at least {} (the count stops at {}).", text,
                           PlanCount::max_count);
    }
    return std::format("This horizon has at least {} (the work limit was reached).", text);
}

}  // namespace

std::string_view get_description(Family family) {
    switch (family) {
        case Family::Initial: return "Each proposition has its initial value in state 0.";
        case Family::Goal: return "Each goal holds in the last state.";
        case Family::Precondition: return "An operator runs only where its preconditions hold.";
        case Family::Postcondition: return "An operator's effects hold after it has run.";
        case Family::Frame:
            return "A proposition turns true, or false where that matters, only by an operator of that step.";
        case Family::PropositionMutex: return "Two exclusive propositions are not both true in a state.";
        case Family::OperatorMutex: return "Two exclusive operators do not share a step.";
        case Family::Trigger:
            return "A conditional effect fires when its operator runs and its condition holds.";
        case Family::Axiom:
            return "A derived proposition holds exactly when the body of one of its axioms does.";
        case Family::Rank:
            return "Ranks decrease along each derivation, so axioms cannot support each other in a cycle.";
        case Family::Graph: return "What a layer of the planning graph lacks is false at that time.";
        case Family::Invariant: return "No state holds what no reachable state holds.";
        case Family::DeadEnd: return "No state holds what would put the goal out of reach.";
        case Family::Landmark:
            return "The steps that are left suffice for the operators that the plan must still use.";
        case Family::Symmetry: break;
    }
    return "Of two plans that are symmetric, only one is kept.";
}

std::string_view get_description(VariableKind kind) { return get_kind_description(kind).description; }

std::string_view get_label(VariableKind kind) { return get_kind_description(kind).label; }

std::string format_operator(const Task& task, OpId op) {
    const std::string bare = task.names->get_text(task.operators[op].name);
    return task.names->facts_in_parentheses || bare.contains(' ') ? task.get_text(op) : bare;
}

std::string format_literal(const Task& task, Literal literal) {
    return (literal.is_positive() ? "" : "not ") + task.get_text(literal.get_fact());
}

std::vector<std::string> format_literals(const Task& task, std::span<const Literal> literals) {
    std::vector<std::string> names;
    for (const Literal literal : literals) names.push_back(format_literal(task, literal));
    return names;
}

std::string format_variable(const Formula& formula, Lit lit) {
    const VariableMeaning meaning = formula.get_meaning(lit);
    return meaning.kind == VariableKind::Operator ? format_operator(formula.get_task(), OpId(meaning.subject))
                                                  : formula.get_variable_name(lit);
}

std::string format_constraint(const Formula& formula, Implication constraint, std::size_t limit) {
    const std::size_t count = constraint.conclusions.size();
    constraint.conclusions.resize(std::min(count, limit));
    std::string text;
    const auto append = [&](Lit lit) {
        text += std::format("{}@{}", format_variable(formula, lit), formula.get_time(lit));
    };
    write_implication(constraint, {" & ", " | "}, append, text);
    return count > limit ? std::format("{} | ... and {} more", text, count - limit) : text;
}

std::string format_enumeration(std::span<const std::string> names, std::size_t limit) {
    if (names.size() <= 1) return names.empty() ? "nothing" : names.front();
    if (names.size() > limit)
        return std::format("{} and {} more", join(names.first(limit), ", "), names.size() - limit);
    return std::format("{} and {}", join(names.first(names.size() - 1), ", "), names.back());
}

std::string format_headline(const HorizonAnalysis& analysis) {
    if (analysis.result == SatResult::Unknown) return "undecided";
    if (!analysis.trace) return "no plan";
    const std::string actions = format_count(analysis.trace->plan.ops.size(), "action");
    return analysis.is_spurious() ? "a bogus \"plan\" of " + actions : "a plan of " + actions;
}

std::string format_reason(const Task& task, const HorizonAnalysis& analysis) {
    if (analysis.is_too_large)
        return "The formula is too large to decide here. A smaller --horizon narrows it, and `solve` finds "
               "plans.";
    if (analysis.result == SatResult::Unknown)
        return "The solver would take too long. A smaller --horizon is easier, and --time-limit gives it "
               "longer.";
    if (analysis.refutation) return describe_refutation(task, *analysis.refutation, analysis.horizon);
    if (!analysis.trace) return "The formula has no model.";
    const ExecutionTrace& trace = *analysis.trace;
    if (trace.failure) return describe_failure(task, trace, *trace.failure);
    return std::format("It was replayed and checked; it costs {}.",
                       format_cost(get_cost(task, trace.plan.ops), task.cost_decimals));
}

std::vector<std::string> format_remarks(const Task& task, const HorizonAnalysis& analysis) {
    std::vector<std::string> remarks;
    if (const std::optional<Divergence>& divergence = analysis.divergence) {
        const std::string where =
            divergence->state == 0 ? "in state 0" : std::format("in step {}", divergence->state - 1);
        remarks.push_back(std::format("The model first goes wrong {}: it claims {}@{}.", where,
                                      format_literal(task, divergence->literal), divergence->state));
    }
    if (const std::optional<Refutation>& refutation = analysis.refutation) {
        if (refutation->goals.size() > 1) {
            remarks.emplace_back(refutation->goals_minimal
                                     ? "Leave out any one of them, and the others can."
                                     : "A subset may conflict too; the work limit was reached.");
        }
        std::vector<std::string> names;
        for (const Family family : refutation->families)
            names.emplace_back(get_choice_name(family_choices, family));
        if (!names.empty()) {
            remarks.push_back(std::format("The refutation needs {}these families: {}.",
                                          refutation->families_minimal ? "" : "at most ",
                                          format_enumeration(names)));
        }
    }
    if (analysis.count && analysis.count->plans + analysis.count->spurious > 0)
        remarks.push_back(describe_plan_count(*analysis.count));
    if (analysis.all_models_valid)
        remarks.emplace_back("Nothing is missed at this horizon: every model is a real plan.");
    return remarks;
}

std::string format_unsolvability(std::string_view reason) {
    return std::format("No horizon has a plan: {}{}", reason, reason.ends_with('.') ? "" : ".");
}

std::string format_graph_summary(const GraphView& graph) {
    std::string text;
    if (graph.goal_layer) {
        text = std::format(
            "Layer {} is the first that holds the goals, no two of them exclusive: psc needs at least "
            "that many steps. ",
            *graph.goal_layer);
    } else if (graph.levelled_off) {
        text = "No layer holds the goals together, so there is no plan. ";
    }
    if (graph.levelled_off)
        return text + std::format("The graph levels off at layer {}.", graph.layers.size() - 1);
    return text + (graph.layers.empty() ? "The graph is too large to build here."
                                        : "The later layers are too large to build here.");
}

std::vector<std::string> format_causal_links(const Task& task, const ExecutionTrace& trace,
                                             std::size_t action) {
    assert(action < trace.causal_links.size());
    constexpr std::size_t goal = SIZE_MAX;  // sorts last
    std::map<std::size_t, std::vector<std::string>> literals_by_consumer;
    for (const CausalLink& link : trace.causal_links[action]) {
        std::string produced_text = format_literal(task, link.produced);
        if (link.required != link.produced)
            produced_text += std::format(" [for {}]", format_literal(task, link.required));
        literals_by_consumer[link.action.value_or(goal)].push_back(std::move(produced_text));
    }
    std::vector<std::string> texts;
    for (const auto& [consumer, names] : literals_by_consumer) {
        const std::string consumer_name =
            consumer == goal ? "the goal"
                             : std::format("{}@{}", format_operator(task, trace.plan.ops[consumer]),
                                           trace.plan.steps[consumer]);
        texts.push_back(std::format("gives {} to {}", format_enumeration(names), consumer_name));
    }
    if (texts.empty()) texts.emplace_back("serves no goal and no later action");
    return texts;
}

}  // namespace plansat::explanation
