#include "diagnosis/lint.hpp"

#include <algorithm>
#include <format>

#include "diagnosis/undefined_costs.hpp"
#include "diagnosis/unreachability.hpp"
#include "diagnosis/unsolvability.hpp"
#include "grounding/word_index.hpp"
#include "util/context.hpp"
#include "util/diagnostic_reporter.hpp"
#include "util/text.hpp"

namespace plansat {
namespace {

/// Which predicates, objects and actions occur anywhere but in their declaration.
struct Usage {
    Flags<pddl::PredicateId> predicates;
    Flags<pddl::ObjectId> objects;
    Flags<pddl::ActionId> actions;

    explicit Usage(const pddl::LiftedTask& lifted)
        : predicates(lifted.predicates.size()),
          objects(lifted.objects.size()),
          actions(lifted.actions.size()) {
        for (const pddl::PredicateId id : lifted.predicates.get_ids()) {
            predicates[id] = !lifted.predicates[id].initial.empty();
            record_use(lifted.predicates[id].initial.get_values());
        }
        for (const pddl::Function& function : lifted.functions) record_use(function.arguments.get_values());
        for (const pddl::Action& action : lifted.actions) {
            record_use(action.precondition);
            for (const pddl::Effect& effect : action.effects) {
                record_use(effect.condition);
                record_use(effect.atom);
            }
        }
        for (const pddl::Axiom& axiom : lifted.axioms) record_use(axiom.body);
        record_use(lifted.goal);
    }

    void record_use(std::span<const pddl::ObjectId> arguments) {
        for (const pddl::ObjectId object : arguments) {
            check_limits(2);
            objects[object] = 1;
        }
    }

    void record_use(const pddl::Atom& atom) {
        check_limits(20);
        if (atom.predicate.is_valid()) predicates[atom.predicate] = 1;
        for (const pddl::Term term : atom.terms) {
            if (term.object.is_valid()) objects[term.object] = 1;
        }
    }

    void record_use(const pddl::Formula& formula) {
        record_use(formula.atom);
        for (const pddl::Formula& part : formula.parts) record_use(part);
    }

    /// A parameter or a quantifier may range over an object that the files never name again.
    void record_use(const Task& task, const grounding::WordIndex& word_index) {
        const auto record_arguments = [&](std::span<const WordId> words) {
            check_limits(20);
            for (const WordId word : words.subspan(1)) objects[grounding::WordIndex::get_object(word)] = 1;
        };
        for (const Fact& fact : task.facts) record_arguments(task.names->lists[fact.name]);
        for (const Operator& op : task.operators) {
            actions[word_index.get_action(task.names->lists[op.name].front())] = 1;
            record_arguments(task.names->lists[op.name]);
        }
    }
};

std::optional<Position> find_position(const pddl::Formula& formula, const UnsatisfiedCondition& cause) {
    if (cause.unreachable && cause.unreachable->literal.atom == &formula.atom) return formula.position;
    for (const pddl::Formula& part : formula.parts) {
        if (const std::optional<Position> position = find_position(part, cause)) return position;
    }
    return std::nullopt;
}

void warn_about_unused_action(const pddl::Action& action, UnreachabilityAnalysis& analysis,
                              DiagnosticReporter& reporter) {
    const std::optional<UnsatisfiedCondition> cause = analysis.explain_action(action);
    if (!cause) {
        reporter.warning(action.position,
                         std::format("action {} can never change the state", quote_text(action.name)));
        return;
    }
    reporter.warning(
        find_position(action.precondition, *cause).value_or(action.position),
        std::format("action {} can never apply: {} needs {}{}{}", quote_text(action.name), cause->instance,
                    cause->requirement, cause->unreachable ? ", which never holds" : "",
                    cause->has_alternatives ? ", and its alternatives fail too" : ""));
}

void warn_about_goal(const UnsatisfiedCondition& goal, const pddl::LiftedTask& lifted,
                     UnreachabilityAnalysis& analysis, DiagnosticReporter& reporter) {
    std::string message = "a disjunction in the goal can never hold";
    if (goal.unreachable && !goal.has_alternatives) {
        const std::optional<std::vector<UnsatisfiedCondition>> causes =
            analysis.explain_achievers(*goal.unreachable);
        message = std::format("the goal {} can never hold", goal.requirement);
        if (!causes)
            message +=
                goal.unreachable->literal.positive ? ": nothing adds it" : ": nothing deletes the atom";
        if (causes && !causes->empty())
            message += std::format(": {} needs {}", causes->front().instance, causes->front().requirement);
    }
    reporter.warning(find_position(lifted.goal, goal).value_or(lifted.goal.position), message);
}

void warn_about_unreachability(const pddl::LiftedTask& lifted, const Task& task, const Usage& usage,
                               DiagnosticReporter& reporter) {
    const bool is_unsolvable = detect_trivial_unsolvability(task, &lifted).has_value();
    if (!is_unsolvable && !std::ranges::contains(usage.actions, 0)) return;
    UnreachabilityAnalysis analysis(lifted, task);
    for (const UnsatisfiedCondition& goal :
         is_unsolvable ? analysis.explain_goal() : std::vector<UnsatisfiedCondition>()) {
        if (!reporter.is_full(Severity::Warning)) warn_about_goal(goal, lifted, analysis, reporter);
    }
    for (const pddl::ActionId id : lifted.actions.get_ids()) {
        if (usage.actions[id] || reporter.is_full(Severity::Warning)) continue;
        warn_about_unused_action(lifted.actions[id], analysis, reporter);
    }
}

}  // namespace

void lint(const pddl::LiftedTask& lifted, const Task* task, Diagnostics& diagnostics) {
    DiagnosticReporter reporter(diagnostics);
    Usage usage(lifted);
    if (task != nullptr) {
        usage.record_use(*task, grounding::WordIndex(lifted));
        warn_about_unreachability(lifted, *task, usage, reporter);
        warn_about_undefined_costs(lifted, reporter);
        for (const pddl::ObjectId id : lifted.objects.get_ids()) {
            const pddl::Object& object = lifted.objects[id];
            check_limits(100);
            if (!usage.objects[id])
                reporter.warning(object.position, "object " + quote_text(object.name) + " is never used");
        }
    }
    for (const pddl::PredicateId id : lifted.predicates.get_ids()) {
        const pddl::Predicate& predicate = lifted.predicates[id];
        check_limits(100);
        if (usage.predicates[id]) continue;
        reporter.warning(predicate.position, "predicate " + quote_text(predicate.name) + " is never used");
    }
}

}  // namespace plansat
