// Grounding in four steps (after Helmert 2009): find the atoms and action instances that may be reachable,
// find mutex groups, instantiate, and remove what the ground task shows to be unreachable or constant.
#include "grounding/ground.hpp"

#include <algorithm>
#include <cassert>

#include "grounding/condition_grounder.hpp"
#include "grounding/expansion_limit.hpp"
#include "grounding/invariants.hpp"
#include "grounding/reachability.hpp"
#include "grounding/size_limit.hpp"
#include "task/mutex_lookup.hpp"
#include "task/operator_builder.hpp"
#include "task/reachable.hpp"
#include "util/checked_growth.hpp"
#include "util/text.hpp"

namespace plansat {
namespace grounding {
namespace {

/// Up to this many copies of an operator, effect or axiom cost engines less than auxiliary facts would.
constexpr std::size_t max_copy_count = 16;

/// Calls `visit` with each disjunct of the expansion of a normalized `conjunction`.
template <class Visit>
void for_each_disjunct(std::span<const Literal> conjunction, const FactTable& facts, const Visit& visit) {
    // Auxiliary facts have the highest ids, so they sort last.
    if (conjunction.empty() || facts.get_alternatives(conjunction.back()) == nullptr) {
        visit(conjunction);
        return;
    }
    for (const std::vector<Literal>& disjunct : expand_auxiliary_facts(conjunction, facts, max_copy_count))
        visit(disjunct);
}

/// Creates the operators of one action.
class ActionGrounder {
public:
    ActionGrounder(pddl::ActionId id, const ActionSchema& schema, Database& database, FactTable& facts,
                   MutexLookup& mutexes)
        : id_(id),
          schema_(schema),
          database_(database),
          facts_(facts),
          mutexes_(mutexes),
          conditions_(schema.action->variables, database, facts) {
        for (const Condition& part : schema.precondition.get_operands(Condition::Kind::And)) {
            const bool is_rigid_literal =
                part.kind == Condition::Kind::Literal && is_rigid(part.literal, database);
            if (!is_rigid_literal) conjuncts_.push_back(&part);
        }
        for (const EffectBlock& block : schema.blocks) {
            block_joins_.push_back(
                conditions_.make_join(block.bound, get_required_literals(block.condition)));
        }
    }

    void add_operators(Tuple arguments, Task& task) {
        assert(arguments.size() == schema_.action->parameter_count);
        check_limits(100 + 20 * static_cast<Work>(conjuncts_.size() + schema_.unconditional_effects.size()));
        std::ranges::copy(arguments, conditions_.get_binding().begin());
        precondition_.clear();
        for (const Condition* conjunct : conjuncts_) {
            if (!conditions_.conjoin(*conjunct, precondition_)) return;
        }
        if (!normalize(precondition_)) return;
        const Operator op{facts_.get_next_name_id(), compute_cost()};
        bool is_used = false;
        for_each_disjunct(precondition_, facts_, [&](std::span<const Literal> precondition) {
            if (mutexes_.find_mutex_pair(precondition)) return;
            collect_effects();
            reserve_extra(task.operators);
            is_used = builder_.build(task, op, precondition) || is_used;
        });
        if (is_used) facts_.add_action_name(id_, arguments);
    }

private:
    Cost compute_cost() {
        Cost sum = schema_.action->fixed_cost;
        for (const pddl::CostTerm& term : schema_.action->cost_terms) {
            const TupleId tuple = database_[database_.get_relation_id(term.function)].find(
                BoundTerms{term.terms, conditions_.get_binding()});
            assert(tuple.is_valid());
            if (__builtin_add_overflow(
                    sum, database_.get_lifted_task().functions[term.function].values[tuple], &sum)) {
                throw Exception(ErrorKind::Input,
                                "the cost of action '" + schema_.action->name + "' does not fit in 128 bits");
            }
        }
        return sum;
    }

    /// Returns `nullopt` for the delete of an atom that is already false.
    std::optional<Literal> ground_effect(const pddl::Effect& effect) {
        const FactId fact = facts_.find(effect.atom, conditions_.get_binding());
        if (!fact.is_valid()) return std::nullopt;
        const Literal holds = make_positive(fact);
        if (!effect.deletes) return holds;
        return mutexes_.excludes({&holds, 1}) ? std::nullopt : std::optional(~holds);
    }

    void collect_effects() {
        builder_.clear();
        for (const pddl::Effect* effect : schema_.unconditional_effects) {
            if (const std::optional<Literal> result = ground_effect(*effect)) builder_.add_effect(*result);
        }
        for (std::size_t i = 0; i < block_joins_.size(); ++i) {
            block_joins_[i].for_each_match(conditions_.get_binding(), [&] {
                collect_block(schema_.blocks[i]);
                return true;
            });
        }
    }

    void collect_block(const EffectBlock& block) {
        check_limits(20 * std::ssize(block.effects));
        condition_.clear();
        if (!conditions_.conjoin(block.condition, condition_) || !normalize(condition_)) return;
        for_each_disjunct(condition_, facts_, [&](std::span<const Literal> condition) {
            if (mutexes_.excludes(condition)) return;
            for (const pddl::Effect* effect : block.effects) {
                if (const std::optional<Literal> result = ground_effect(*effect))
                    builder_.add_effect(condition, *result);
            }
        });
    }

    pddl::ActionId id_;
    const ActionSchema& schema_;
    Database& database_;
    FactTable& facts_;
    MutexLookup& mutexes_;
    ConditionGrounder conditions_;
    std::vector<const Condition*>
        conjuncts_;  ///< those that the reachability analysis has not already checked
    std::vector<Join> block_joins_;
    OperatorBuilder builder_;
    std::vector<Literal> precondition_;
    std::vector<Literal> condition_;
};

/// Avoids the copies of incremental growth. Reserved memory is not resident until it is written, and the
/// counts are upper bounds, so there is no `check_allocation`.
void reserve_operators(const ActionSchemas& schemas, const Instances& instances, FactTable& facts,
                       Task& task) {
    std::size_t word_count = 0;
    std::size_t operators = 0;
    std::size_t preconditions = 0;
    std::size_t effects = 0;
    for (const pddl::ActionId action : schemas.get_ids()) {
        const std::size_t count = instances[action].size();
        operators += count;
        word_count += count * (instances[action].get_arity() + 1);
        preconditions += count * schemas[action].precondition.get_operands(Condition::Kind::And).size();
        effects += count * schemas[action].unconditional_effects.size();
    }
    facts.reserve_names(operators, word_count);
    task.operators.reserve(operators);
    task.conditional_effects_end.reserve(operators);
    task.preconditions.reserve(operators, preconditions);
    task.effects.reserve(operators, effects);
}

void ground_axiom(const pddl::Axiom& axiom, Database& database, FactTable& facts, MutexLookup& mutexes) {
    const Condition condition = to_negation_normal_form(axiom.body);
    ConditionGrounder conditions(axiom.variables, database, facts);
    const TupleList& heads = database[Database::get_relation_id(axiom.head)].get_tuples();
    std::vector<Literal> body;
    for (const TupleId head : heads.get_ids()) {
        check_limits();
        if (!conditions.bind_if_well_typed(heads[head])) continue;
        body.clear();
        if (!conditions.conjoin(condition, body) || !normalize(body)) continue;
        const auto add_axiom_body = [&](std::span<const Literal> disjunct) {
            if (!mutexes.find_mutex_pair(disjunct))
                facts.add_axiom(facts.get_fact(axiom.head, head), disjunct);
        };
        // A body that is a single disjunction needs no auxiliary fact, whatever its size.
        if (const Alternatives* alternatives =
                body.size() == 1 ? facts.get_alternatives(body.front()) : nullptr) {
            for (const std::vector<Literal>& disjunct : *alternatives)
                for_each_disjunct(disjunct, facts, add_axiom_body);
        } else {
            for_each_disjunct(body, facts, add_axiom_body);
        }
    }
}

}  // namespace

Task instantiate_task(const pddl::LiftedTask& lifted, GroundingProgress* observed_progress) {
    GroundingProgress local_progress;
    GroundingProgress& progress = observed_progress != nullptr ? *observed_progress : local_progress;
    progress.start(lifted);
    Database database(lifted);
    const ActionSchemas schemas = make_schemas(database);
    const Instances instances = compute_reachable_instances(schemas, database, progress);

    Task task;
    task.name = lifted.problem_name;
    task.cost_decimals = lifted.cost_decimals;
    FactTable facts(database, task);
    check_expansion_sizes(schemas, instances, database, facts, max_ground_size);
    task.mutex_groups = find_mutex_groups(schemas, instances, database, facts);
    remove_subsumed_mutex_groups(task);
    MutexLookup mutexes(task);

    reserve_operators(schemas, instances, facts, task);
    for (const pddl::ActionId action : schemas.get_ids()) {
        check_limits(200);
        const std::string& name = lifted.actions[action].name;
        ActionGrounder grounder(action, schemas[action], database, facts, mutexes);
        for (const TupleId instance : instances[action].get_sorted_ids(database.get_object_count())) {
            grounder.add_operators(instances[action][instance], task);
            if (task.operators.size() > max_ground_size) throw_size_limit_error("operators", name, progress);
            if (task.conditional_effects.size() > max_ground_size)
                throw_size_limit_error("effects", name, progress);
        }
    }
    for (const pddl::Axiom& axiom : lifted.axioms) {
        progress.set_subject("the axiom for " + quote_text(lifted.predicates[axiom.head].name));
        ground_axiom(axiom, database, facts, mutexes);
    }
    progress.set_subject("the goal");
    ConditionGrounder(lifted.goal_variables, database, facts)
        .conjoin_goal(to_negation_normal_form(lifted.goal), task.goal);
    normalize(task.goal);
    progress.set_subject({});
    facts.finish();
    return task;
}

}  // namespace grounding

Task ground(const pddl::LiftedTask& lifted, GroundingProgress* progress) {
    Task task = grounding::instantiate_task(lifted, progress);
    Reachable reachable = find_reachable(task);
    for (const Literal goal : task.goal) {
        if (!reachable.literals[goal]) reachable.selection.facts[goal.get_fact()] = 1;
    }
    if (reachable.selection.is_everything()) return task;
    return restrict_to(task, reachable.selection);
}

}  // namespace plansat
