#include "diagnosis/undefined_costs.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <set>

#include "datalog/join.hpp"
#include "diagnosis/format_atom.hpp"
#include "grounding/reachability.hpp"
#include "util/context.hpp"
#include "util/text.hpp"

namespace plansat {
namespace {

/// Without the cost terms a join can be far larger than the ground task, so the count stops here.
constexpr std::size_t max_undefined_matches = 1'000'000;

/// Finds the instances of one action whose precondition is relaxed-reachable, but whose cost is undefined.
class UndefinedCostFinder {
public:
    UndefinedCostFinder(const grounding::ActionSchema& schema, datalog::Database& database)
        : schema_(schema),
          action_(*schema.action),
          database_(database),
          precondition_(grounding::get_required_literals(schema.precondition)),
          binding_(action_.variables.size()),
          instances_(action_.parameter_count, database.get_object_count()) {}

    void report_instances(DiagnosticReporter& reporter) {
        for (const grounding::Disjunct& disjunct : schema_.disjuncts) search_disjunct(disjunct);
        if (terms_.empty()) return;
        constexpr std::size_t max_listed_terms = 3;
        std::string list = join(std::views::take(terms_, max_listed_terms), ", ");
        if (terms_.size() > max_listed_terms)
            list += std::format(" and {} more", terms_.size() - max_listed_terms);
        reporter.warning(
            action_.position,
            std::format("action {} loses {}{} with an undefined cost: ':init' has no value for {}",
                        quote_text(action_.name), match_count_ >= max_undefined_matches ? "at least " : "",
                        format_count(instances_.size(), "operator"), list));
    }

private:
    void search_disjunct(const grounding::Disjunct& body) {
        datalog::Query query{.variables = &action_.variables, .existentials = body.existentials};
        for (const pddl::VariableId parameter : IdRange<pddl::VariableId>(action_.parameter_count)) {
            query.outputs.push_back(parameter);
        }
        query.add_literals(body.literals, database_);
        datalog::Join(query, database_).for_each_match(binding_, [&] {
            for (const pddl::CostTerm& term : action_.cost_terms) record_if_undefined(term);
            return match_count_ < max_undefined_matches;
        });
    }

    void record_if_undefined(const pddl::CostTerm& term) {
        const datalog::BoundTerms arguments{term.terms, binding_};
        if (database_[database_.get_relation_id(term.function)].find(arguments).is_valid()) return;
        ++match_count_;
        if (is_no_op()) return;
        instances_.insert(datalog::Tuple(binding_));
        const pddl::LiftedTask& lifted = database_.get_lifted_task();
        check_limits(500);
        terms_.insert(format_atom(lifted.functions[term.function].name, term.terms, binding_,
                                  action_.variables, lifted));
    }

    bool is_same_atom(const pddl::Atom& left, const pddl::Atom& right) const {
        const auto get_object = [&](pddl::Term term) { return datalog::resolve_term(term, binding_); };
        return left.predicate == right.predicate &&
               std::ranges::equal(left.terms, right.terms, {}, get_object, get_object);
    }

    /// Grounding drops an instance that changes nothing, such as a move from a location to itself.
    bool is_no_op() const {
        const auto is_redundant = [&](const pddl::Effect* effect) {
            if (effect->deletes) {
                return std::ranges::any_of(schema_.unconditional_effects, [&](const pddl::Effect* other) {
                    return !other->deletes && is_same_atom(other->atom, effect->atom);
                });
            }
            return std::ranges::any_of(precondition_, [&](datalog::LiftedLiteral literal) {
                return literal.positive && is_same_atom(*literal.atom, effect->atom);
            });
        };
        return schema_.blocks.empty() && std::ranges::all_of(schema_.unconditional_effects, is_redundant);
    }

    const grounding::ActionSchema& schema_;
    const pddl::Action& action_;
    datalog::Database& database_;
    std::vector<datalog::LiftedLiteral> precondition_;
    datalog::Binding binding_;
    datalog::TupleSet instances_;
    std::set<std::string> terms_;
    std::size_t match_count_ = 0;
};

}  // namespace

void warn_about_undefined_costs(const pddl::LiftedTask& lifted, DiagnosticReporter& reporter) {
    if (std::ranges::all_of(lifted.actions,
                            [](const pddl::Action& action) { return action.cost_terms.empty(); }))
        return;
    datalog::Database database(lifted);
    const grounding::ActionSchemas schemas = grounding::make_schemas(database);
    GroundingProgress progress;
    progress.start(lifted);
    grounding::compute_reachable_instances(schemas, database, progress);
    for (const grounding::ActionSchema& schema : schemas) {
        if (schema.action->cost_terms.empty() || reporter.is_full(Severity::Warning)) continue;
        UndefinedCostFinder(schema, database).report_instances(reporter);
    }
}

}  // namespace plansat
