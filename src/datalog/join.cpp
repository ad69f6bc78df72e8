#include "datalog/join.hpp"

#include <algorithm>
#include <cassert>
#include <limits>

#include "util/context.hpp"

namespace plansat::datalog {
namespace {

class JoinPlanner {
public:
    JoinPlanner(const Query& query, Database& database, std::optional<std::size_t> trigger)
        : query_(query), database_(database), trigger_(trigger), is_unbound_(query.variables->size()) {
        for (const VariableId variable : query.outputs) is_unbound_[variable] = 1;
        for (const VariableId variable : query.existentials) is_unbound_[variable] = 1;
        for (std::size_t i = 0; i < query.patterns.size(); ++i) {
            if (i != trigger) patterns_.push_back(i);
        }
        assert(!trigger || *trigger < query.patterns.size());
        tests_ = query.tests;
    }

    std::vector<JoinStep> plan_steps() {
        steps_.reserve(query_.patterns.size() + tests_.size());
        if (trigger_) add_match(*trigger_, JoinStep::Kind::Newest);
        do {
            check_limits(20 * static_cast<Work>(1 + patterns_.size() + tests_.size() + is_unbound_.size()));
            add_tests();
        } while (add_copy() || add_cheapest_loop());
        assert(patterns_.empty() && tests_.empty());
        return std::move(steps_);
    }

private:
    using Kind = JoinStep::Kind;

    bool is_unbound(Term term) const { return term.variable.is_valid() && is_unbound_[term.variable]; }
    bool is_bound(std::span<const Term> terms) const {
        return std::ranges::none_of(terms, [&](Term term) { return is_unbound(term); });
    }
    std::span<const ObjectId> get_domain(VariableId variable) const {
        return database_.get_lifted_task().types[(*query_.variables)[variable].type].objects;
    }

    JoinStep::Slot make_slot(std::uint32_t column, VariableId variable) {
        const bool binds = std::exchange(is_unbound_[variable], 0) != 0;
        return {column, variable,
                binds ? &database_.get_type_members((*query_.variables)[variable].type) : nullptr};
    }

    JoinStep& add_step(std::size_t pattern, Kind kind) {
        const RelationId relation = query_.patterns[pattern].relation;
        const bool excludes_newest =
            trigger_ && pattern < *trigger_ && relation == query_.patterns[*trigger_].relation;
        return steps_.emplace_back(JoinStep{.kind = kind,
                                            .excludes_newest = excludes_newest,
                                            .relation = &database_[relation],
                                            .terms = query_.patterns[pattern].terms});
    }

    void add_match(std::size_t pattern, Kind kind) {
        JoinStep& step = add_step(pattern, kind);
        Columns bound_columns;
        Columns unbound_columns;
        for (std::uint32_t column = 0; column < step.terms.size(); ++column) {
            (is_unbound(step.terms[column]) ? unbound_columns : bound_columns).push_back(column);
        }
        for (const std::uint32_t column : unbound_columns) {
            step.slots.push_back(make_slot(column, step.terms[column].variable));
        }
        if (kind != Kind::Scan) return;
        for (const std::uint32_t column : bound_columns) step.key.push_back(step.terms[column]);
        step.index = &database_[query_.patterns[pattern].relation].get_index(bound_columns);
    }

    void add_tests() {
        std::erase_if(tests_, [&](LiftedLiteral test) {
            if (!is_bound(test.atom->terms)) return false;
            JoinStep step{.kind = test.positive ? Kind::Equal : Kind::Unequal, .terms = test.atom->terms};
            if (!test.is_equality) {
                step.kind = Kind::Absent;
                step.relation = &database_[Database::get_relation_id(test.atom->predicate)];
            }
            steps_.push_back(std::move(step));
            return true;
        });
        std::erase_if(patterns_, [&](std::size_t pattern) {
            if (!is_bound(query_.patterns[pattern].terms)) return false;
            add_step(pattern, Kind::Present);
            return true;
        });
    }

    /// Binds a variable that must equal a bound term.
    bool add_copy() {
        for (auto test = tests_.begin(); test != tests_.end(); ++test) {
            const std::span<const Term> terms = test->atom->terms;
            if (!test->is_equality || !test->positive || is_unbound(terms[0]) == is_unbound(terms[1]))
                continue;
            const std::size_t target = is_unbound(terms[0]) ? 0 : 1;
            steps_.push_back({.kind = Kind::Copy,
                              .terms = terms.subspan(1 - target, 1),
                              .slots = {make_slot(0, terms[target].variable)}});
            tests_.erase(test);
            return true;
        }
        return false;
    }

    /// Assumes that columns are independent.
    double estimate_match_count(const Pattern& pattern) const {
        Relation& relation = database_[pattern.relation];
        auto matches = static_cast<double>(relation.size());
        for (std::size_t column = 0; column < pattern.terms.size(); ++column) {
            if (!is_unbound(pattern.terms[column]))
                matches /= static_cast<double>(relation.estimate_distinct_count(column));
        }
        return matches;
    }

    bool add_cheapest_loop() {
        double min_match_count = std::numeric_limits<double>::infinity();
        auto best_pattern = patterns_.end();
        for (auto pattern = patterns_.begin(); pattern != patterns_.end(); ++pattern) {
            const double matches = estimate_match_count(query_.patterns[*pattern]);
            if (matches >= min_match_count) continue;
            min_match_count = matches;
            best_pattern = pattern;
        }
        VariableId best_variable;
        for (const VariableId variable : is_unbound_.get_ids()) {
            if (!is_unbound_[variable] || static_cast<double>(get_domain(variable).size()) >= min_match_count)
                continue;
            // A pattern also filters, so a variable is enumerated early only if that does not branch.
            if (!patterns_.empty() && get_domain(variable).size() > 1) continue;
            min_match_count = static_cast<double>(get_domain(variable).size());
            best_variable = variable;
        }
        if (best_variable.is_valid()) {
            steps_.push_back({.kind = Kind::Enumerate,
                              .slots = {make_slot(0, best_variable)},
                              .objects = get_domain(best_variable)});
            return true;
        }
        if (patterns_.empty()) return false;
        add_match(*best_pattern, Kind::Scan);
        patterns_.erase(best_pattern);
        return true;
    }

    const Query& query_;
    Database& database_;
    std::optional<std::size_t> trigger_;
    IdVector<VariableId, std::uint8_t> is_unbound_;
    std::vector<std::size_t> patterns_;
    std::vector<LiftedLiteral> tests_;
    std::vector<JoinStep> steps_;
};

}  // namespace

void Query::add_literals(std::span<const LiftedLiteral> literals, const Database& database) {
    patterns.reserve(patterns.size() + literals.size());
    for (const LiftedLiteral literal : literals) {
        if (literal.positive && !literal.is_equality) {
            patterns.push_back({Database::get_relation_id(literal.atom->predicate), literal.atom->terms});
        } else if (is_rigid(literal, database)) {
            tests.push_back(literal);
        }
    }
}

Join::Join(const Query& query, Database& database, std::optional<std::size_t> trigger)
    : steps_(JoinPlanner(query, database, trigger).plan_steps()) {
    for (std::size_t depth = 0; depth < steps_.size(); ++depth) {
        for (const JoinStep::Slot& slot : steps_[depth].slots) {
            if (std::ranges::contains(query.outputs, slot.variable)) {
                output_step_count_ = depth + 1;
            }
        }
    }
}

}  // namespace plansat::datalog
