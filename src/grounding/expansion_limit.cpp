#include "grounding/expansion_limit.hpp"

#include <algorithm>
#include <cassert>
#include <format>
#include <optional>

#include "grounding/condition_grounder.hpp"
#include "util/checked_growth.hpp"
#include "util/exception.hpp"
#include "util/text.hpp"

namespace plansat::grounding {
namespace {

/// Counts the literals that `ConditionGrounder` keeps for one action, axiom or goal.
class ExpansionCounter {
public:
    ExpansionCounter(std::string subject, const pddl::Variables& variables, Database& database,
                     FactTable& facts, std::size_t limit)
        : subject_(std::move(subject)),
          variables_(variables),
          database_(database),
          grounder_(variables, database, facts),
          limit_(static_cast<LiteralCount>(limit)) {}

    void check_goal(const Condition& goal) {
        // An unsatisfiable conjunct does not end the grounding of a goal.
        for (const Condition& part : goal.get_operands(Condition::Kind::And)) {
            if (part.kind != Condition::Kind::Forall) {
                count_literals(part);
                continue;
            }
            grounder_.get_joins(part).front().for_each_match(grounder_.get_binding(), [&] {
                add_to_total(std::abs(count_literals(part.parts.front(), part.bound)), part.bound);
                return true;
            });
        }
    }

    void check_axiom(const Condition& body, const TupleList& heads) {
        for (const TupleId head : heads.get_ids()) {
            if (!grounder_.bind_if_well_typed(heads[head])) continue;
            check_limits();
            count_literals(body);
        }
    }

    void check_action(const ActionSchema& schema, const TupleList& instances) {
        std::vector<Join> joins;
        joins.reserve(schema.blocks.size());
        for (const EffectBlock& block : schema.blocks) {
            joins.push_back(grounder_.make_join(block.bound, get_required_literals(block.condition)));
        }
        for (const TupleId instance : instances.get_ids()) {
            check_limits();
            std::ranges::copy(instances[instance], grounder_.get_binding().begin());
            if (count_literals(schema.precondition) == always_false) continue;
            for (std::size_t i = 0; i < joins.size(); ++i) check_block(schema.blocks[i], joins[i]);
        }
    }

private:
    /// 0 for a condition that is always true. A plain integer, as the loop runs up to `limit_` times.
    using LiteralCount = std::int64_t;
    static constexpr LiteralCount always_false = -1;
    /// The variables of the outermost quantifier around a condition; empty outside quantifiers.
    using OuterVariables = std::span<const VariableId>;

    struct QuantifierCache {
        std::vector<Term> free_terms;
        TupleSet keys;
        IdVector<TupleId, LiteralCount> counts;
    };

    void check_count(LiteralCount literal_count, OuterVariables outer) const {
        if (literal_count > limit_) throw_expansion_error(outer);
    }

    [[noreturn]] void throw_expansion_error(OuterVariables outer) const {
        std::vector<pddl::Variable> quantified;
        for (const VariableId variable : outer) quantified.push_back(variables_[variable]);
        throw Exception(
            ErrorKind::Input,
            std::format("{} exceeds the limit of {} ground literals when its quantifiers are expanded ({})",
                        subject_, limit_,
                        describe_variable_domains(database_.get_lifted_task(), quantified)));
    }

    void add_to_total(LiteralCount literal_count, OuterVariables outer) {
        total_ += literal_count;
        check_count(total_, outer);
    }

    /// Mutexes remove many effects later, so only the size of a single operator is checked here.
    void check_block(const EffectBlock& block, const Join& join) {
        LiteralCount literal_count = 0;
        join.for_each_match(grounder_.get_binding(), [&] {
            const LiteralCount count = count_literals(block.condition);
            if (count != always_false) literal_count += count + std::ssize(block.effects);
            check_count(literal_count, block.bound);
            return true;
        });
    }

    /// Adds an operand to `sum`. Returns false if the operand decides the junction.
    static bool add_operand(bool is_conjunction, LiteralCount operand, LiteralCount& sum) {
        if (operand == (is_conjunction ? always_false : 0)) {
            sum = operand;
            return false;
        }
        if (operand != always_false) sum = std::max<LiteralCount>(sum, 0) + operand;
        return true;
    }

    LiteralCount count_literals(const Condition& condition, OuterVariables outer = {}) {
        if (condition.kind == Condition::Kind::Literal) return count_literal(condition.literal);
        if (condition.kind == Condition::Kind::Exists || condition.kind == Condition::Kind::Forall) {
            return count_cached(condition, outer);
        }
        check_limits(5 * std::ssize(condition.parts));
        const bool is_conjunction = condition.kind == Condition::Kind::And;
        LiteralCount sum = is_conjunction ? 0 : always_false;
        for (const Condition& part : condition.parts) {
            const LiteralCount operand = part.kind == Condition::Kind::Literal ? count_literal(part.literal)
                                                                               : count_literals(part, outer);
            if (!add_operand(is_conjunction, operand, sum)) break;
        }
        return sum;
    }

    [[gnu::always_inline]] LiteralCount count_literal(LiftedLiteral literal) const {
        const std::optional<bool> value = grounder_.get_constant_value(literal);
        if (!value) return 1;
        return *value ? 0 : always_false;
    }

    /// The grounder expands a quantifier once for each value of its free variables; a repeat counts as 1.
    LiteralCount count_cached(const Condition& quantifier, OuterVariables outer) {
        std::unique_ptr<QuantifierCache>& entry = caches_[&quantifier];
        if (!entry) {
            const std::vector<Term> free_terms = get_free_variables(quantifier);
            entry = std::make_unique<QuantifierCache>(
                free_terms, TupleSet(free_terms.size(), database_.get_object_count()));
        }
        QuantifierCache& cache = *entry;
        const auto [key, is_new] = cache.keys.insert(BoundTerms{cache.free_terms, grounder_.get_binding()});
        if (!is_new) return cache.counts[key];
        const LiteralCount count =
            count_expansion(quantifier, outer.empty() ? OuterVariables(quantifier.bound) : outer);
        if (outer.empty()) add_to_total(std::max<LiteralCount>(count, 0), quantifier.bound);
        assert(cache.counts.size() == key.index());
        push_checked(cache.counts, std::min<LiteralCount>(count, 1));
        return count;
    }

    LiteralCount count_expansion(const Condition& quantifier, OuterVariables outer) {
        const bool is_conjunction = quantifier.kind == Condition::Kind::Forall;
        LiteralCount sum = is_conjunction ? 0 : always_false;
        bool is_undecided = true;
        for (const Join& join : grounder_.get_joins(quantifier)) {
            if (!is_undecided) break;
            join.for_each_match(grounder_.get_binding(), [&] {
                is_undecided =
                    add_operand(is_conjunction, count_literals(quantifier.parts.front(), outer), sum);
                check_count(sum, outer);
                return is_undecided;
            });
        }
        return sum;
    }

    std::string subject_;
    const pddl::Variables& variables_;
    Database& database_;
    ConditionGrounder grounder_;
    HashMap<const Condition*, std::unique_ptr<QuantifierCache>> caches_;
    LiteralCount limit_;
    LiteralCount total_ = 0;
};

double count_bindings(std::span<const VariableId> bound, const pddl::Variables& variables,
                      const pddl::LiftedTask& lifted) {
    double product = 1;
    for (const VariableId variable : bound)
        product *= static_cast<double>(lifted.types[variables[variable].type].objects.size());
    return product;
}

/// An upper bound on the literals that lie under a quantifier, after expansion.
double estimate_expansion(const Condition& condition, bool is_quantified, const pddl::Variables& variables,
                          const pddl::LiftedTask& lifted) {
    check_limits(10);
    if (condition.kind == Condition::Kind::Literal) return is_quantified ? 1 : 0;
    double sum = 0;
    for (const Condition& part : condition.parts) {
        sum += estimate_expansion(part, is_quantified || !condition.bound.empty(), variables, lifted);
    }
    return sum * count_bindings(condition.bound, variables, lifted);
}

bool may_exceed_limit(const ActionSchema& schema, std::size_t instance_count, const pddl::LiftedTask& lifted,
                      double threshold) {
    const pddl::Variables& variables = schema.action->variables;
    double per_instance = estimate_expansion(schema.precondition, false, variables, lifted);
    for (const EffectBlock& block : schema.blocks) {
        const double binding_count = count_bindings(block.bound, variables, lifted);
        const double block_size = estimate_expansion(block.condition, true, variables, lifted) +
                                  static_cast<double>(block.effects.size());
        if (binding_count * block_size > threshold) return true;
        per_instance += binding_count * estimate_expansion(block.condition, false, variables, lifted);
    }
    return per_instance * static_cast<double>(instance_count) > threshold;
}

}  // namespace

void check_expansion_sizes(const ActionSchemas& schemas, const Instances& instances, Database& database,
                           FactTable& facts, std::size_t limit) {
    const pddl::LiftedTask& lifted = database.get_lifted_task();
    const auto threshold = static_cast<double>(limit);
    const Condition goal = to_negation_normal_form(lifted.goal);
    if (estimate_expansion(goal, false, lifted.goal_variables, lifted) > threshold) {
        ExpansionCounter("the goal", lifted.goal_variables, database, facts, limit).check_goal(goal);
    }
    for (const pddl::Axiom& axiom : lifted.axioms) {
        const Condition body = to_negation_normal_form(axiom.body);
        const TupleList& heads = database[Database::get_relation_id(axiom.head)].get_tuples();
        if (estimate_expansion(body, false, axiom.variables, lifted) * static_cast<double>(heads.size()) <=
            threshold)
            continue;
        ExpansionCounter("the axiom for " + quote_text(lifted.predicates[axiom.head].name), axiom.variables,
                         database, facts, limit)
            .check_axiom(body, heads);
    }
    for (const pddl::ActionId id : schemas.get_ids()) {
        if (!may_exceed_limit(schemas[id], instances[id].size(), lifted, threshold)) continue;
        const pddl::Action& action = lifted.actions[id];
        ExpansionCounter("action " + quote_text(action.name), action.variables, database, facts, limit)
            .check_action(schemas[id], instances[id]);
    }
}

}  // namespace plansat::grounding
