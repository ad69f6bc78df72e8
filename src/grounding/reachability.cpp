// Relaxed reachability as the fixed point of a Datalog program (Helmert 2009, "Concise finite-domain
// representations for PDDL planning tasks"). Each disjunct of a precondition, an effect condition or an
// axiom's body becomes one rule.
#include "grounding/reachability.hpp"

#include <algorithm>
#include <cassert>

#include "datalog/fixed_point.hpp"
#include "grounding/size_limit.hpp"
#include "util/checked_growth.hpp"

namespace plansat::grounding {
namespace {

using datalog::Pattern;
using datalog::RuleId;

/// After this many instances and atoms, and at each doubling, the matches are counted without storing them.
constexpr std::size_t first_size_check = std::size_t{1} << 21U;

/// The part of the lifted task that a rule stands for.
struct RuleOrigin {
    const std::string* name = nullptr;  ///< of the action or derived predicate
    pddl::ActionId action{};            ///< valid if each match is an instance of this action
    bool needs_relation = false;        ///< the instances may repeat, or other rules read them
    bool is_exact = false;              ///< each match is a different instance or atom
};

std::vector<Pattern> get_add_patterns(std::span<const pddl::Effect* const> effects) {
    std::vector<Pattern> patterns;
    for (const pddl::Effect* effect : effects) {
        if (!effect->deletes)
            patterns.push_back({Database::get_relation_id(effect->atom.predicate), effect->atom.terms});
    }
    return patterns;
}

class ReachabilityProgram {
public:
    ReachabilityProgram(const ActionSchemas& schemas, Database& database, GroundingProgress& progress)
        : database_(database),
          progress_(progress),
          lifted_(database.get_lifted_task()),
          evaluator_(rules_, database) {
        std::size_t variable_count = 0;
        for (const pddl::Action& action : lifted_.actions)
            variable_count = std::max(variable_count, action.variables.size());
        for (const pddl::Axiom& axiom : lifted_.axioms)
            variable_count = std::max(variable_count, axiom.variables.size());
        binding_.resize(variable_count);
        variable_terms_ = make_variable_terms(variable_count);
        rules_.reserve(schemas.size() + lifted_.axioms.size());
        for (const pddl::ActionId action : schemas.get_ids()) add_action_rules(action, schemas[action]);
        for (const pddl::Axiom& axiom : lifted_.axioms) add_axiom_rules(axiom);
    }

    Instances compute_instances() {
        evaluator_.evaluate([this](RuleId rule, const Join& join) { fire_rule(rule, join); });
        return std::move(instances_);
    }

private:
    std::span<const Term> get_first_variables(std::size_t count) const {
        return std::span(variable_terms_).first(count);
    }

    /// `free_terms` are the variables to bind. Those that are not in `output_terms` are existential.
    datalog::Rule& add_rule(RuleOrigin origin, const pddl::Variables& variables, const Disjunct& body,
                            std::span<const Term> free_terms, std::span<const Term> output_terms) {
        check_limits(200 + 10 * std::ssize(body.literals));
        Query query{.variables = &variables, .existentials = body.existentials};
        for (const Term term : free_terms) {
            const bool is_output = std::ranges::contains(output_terms, term);
            (is_output ? query.outputs : query.existentials).push_back(term.variable);
        }
        query.add_literals(body.literals, database_);
        origin.is_exact = body.is_exact && query.existentials.empty();
        push_checked(origins_, origin);
        push_checked(rules_, {.body = std::move(query)});
        return rules_.back();
    }

    void add_action_rules(pddl::ActionId id, const ActionSchema& schema) {
        const pddl::Action& action = *schema.action;
        const std::span<const Term> parameters = get_first_variables(action.parameter_count);
        assert(instances_.size() == id.index());
        push_checked(instances_, TupleList(parameters.size()));
        const std::size_t old_rule_count = rules_.size();
        for (const EffectBlock& block : schema.blocks) add_effect_rules(id, block);
        const bool is_read = rules_.size() > old_rule_count;
        for (const Disjunct& disjunct : schema.disjuncts) {
            const bool may_repeat = schema.disjuncts.size() > 1 || !disjunct.existentials.empty();
            const RuleOrigin origin{
                .name = &action.name, .action = id, .needs_relation = is_read || may_repeat};
            datalog::Rule& rule = add_rule(origin, action.variables, disjunct, parameters, parameters);
            for (const pddl::CostTerm& term : action.cost_terms) {
                rule.body.patterns.push_back({database_.get_relation_id(term.function), term.terms});
            }
            rule.heads = get_add_patterns(schema.unconditional_effects);
        }
    }

    void add_effect_rules(pddl::ActionId id, const EffectBlock& block) {
        const pddl::Action& action = lifted_.actions[id];
        const std::vector<Pattern> heads = get_add_patterns(block.effects);
        if (heads.empty()) return;
        const std::span<const Term> parameters = get_first_variables(action.parameter_count);
        std::vector<Term> free_terms(std::from_range, parameters);
        for (const VariableId variable : block.bound) free_terms.push_back({.variable = variable});
        std::vector<Term> output_terms;
        for (const Pattern& head : heads) output_terms.append_range(head.terms);
        for (const Disjunct& disjunct : compute_covering_disjuncts(block.condition, database_)) {
            datalog::Rule& rule =
                add_rule({.name = &action.name}, action.variables, disjunct, free_terms, output_terms);
            rule.body.patterns.push_back({database_.get_relation_id(id), parameters});
            rule.heads = heads;
        }
    }

    void add_axiom_rules(const pddl::Axiom& axiom) {
        const pddl::Predicate& head = lifted_.predicates[axiom.head];
        const std::span<const Term> arguments = get_first_variables(head.parameters.size());
        for (const Disjunct& disjunct :
             compute_covering_disjuncts(to_negation_normal_form(axiom.body), database_)) {
            datalog::Rule& rule =
                add_rule({.name = &head.name}, axiom.variables, disjunct, arguments, arguments);
            rule.heads = {{Database::get_relation_id(axiom.head), arguments}};
        }
    }

    void fire_rule(RuleId id, const Join& join) {
        const datalog::Rule& rule = rules_[id];
        const RuleOrigin& origin = origins_[id];
        join.for_each_match(binding_, [&] {
            if (origin.action.is_valid() && !add_instance(origin)) return true;
            evaluator_.derive_heads(rule, binding_);
            if (instance_count_ + evaluator_.get_derived_count() >= next_size_check_)
                check_size(*origin.name);
            return true;
        });
    }

    /// Returns whether the instance in `binding_` is new.
    bool add_instance(const RuleOrigin& origin) {
        TupleList& instances = instances_[origin.action];
        const std::span<const Term> parameters = get_first_variables(instances.get_arity());
        if (origin.needs_relation &&
            !evaluator_.insert_tuple({database_.get_relation_id(origin.action), parameters}, binding_))
            return false;
        instances.add(BoundTerms{parameters, binding_});
        ++instance_count_;
        progress_.record_instances(origin.action, instances.size());
        return true;
    }

    /// Counting matches is much faster than storing them, so a task above `max_ground_size` is rejected
    /// before it exhausts the memory.
    void check_size(const std::string& current_name) {
        if (instance_count_ > max_ground_size) throw_size_limit_error("operators", current_name, progress_);
        if (evaluator_.get_derived_count() > max_ground_size)
            throw_size_limit_error("facts", current_name, progress_);
        next_size_check_ = std::min(2 * next_size_check_, next_size_check_ + max_ground_size / 8);
        IdVector<pddl::ActionId, std::size_t> counts(lifted_.actions.size());
        std::size_t total = 0;
        for (const RuleId rule : rules_.get_ids()) {
            const RuleOrigin& origin = origins_[rule];
            if (!origin.is_exact) continue;
            const std::size_t count = count_matches(rules_[rule].body);
            if (origin.action.is_valid()) {
                progress_.record_instances(origin.action, count);
                total += std::max(count, counts[origin.action]) - counts[origin.action];
                counts[origin.action] = std::max(count, counts[origin.action]);
                if (total > max_ground_size) throw_size_limit_error("operators", *origin.name, progress_);
            } else if (count > max_ground_size) {
                throw_size_limit_error("axioms and effects", *origin.name, progress_);
            }
        }
    }

    /// Includes the pending tuples, and stops at `max_ground_size` + 1.
    std::size_t count_matches(const Query& query) {
        Join join(query, database_);
        join.include_pending_tuples();
        Binding binding(binding_.size());
        std::size_t count = 0;
        join.for_each_match(binding, [&] { return ++count <= max_ground_size; });
        return count;
    }

    Database& database_;
    GroundingProgress& progress_;
    const pddl::LiftedTask& lifted_;
    std::vector<Term> variable_terms_;  ///< patterns point into it
    datalog::Rules rules_;
    IdVector<RuleId, RuleOrigin> origins_;
    datalog::FixedPointEvaluator evaluator_;
    Binding binding_;
    Instances instances_;
    std::size_t instance_count_ = 0;
    std::size_t next_size_check_ = first_size_check;
};

}  // namespace

Instances compute_reachable_instances(const ActionSchemas& schemas, Database& database,
                                      GroundingProgress& progress) {
    return ReachabilityProgram(schemas, database, progress).compute_instances();
}

}  // namespace plansat::grounding
