#include "explain/constraint_listing.hpp"

#include "explain/messages.hpp"
#include "explain/visiting_sink.hpp"
#include "util/bitset.hpp"
#include "util/context.hpp"
#include "util/exception.hpp"
#include "util/suggestion.hpp"
#include "util/text.hpp"

namespace plansat::explanation {

namespace {

/// Reading this many clauses for a listing takes a few tenths of a second.
constexpr std::int64_t max_listed_clauses = 30'000'000;

/// For each variable of one period, whether its name contains `name_part`.
Bitset match_variable_names(const Formula& formula, const std::string& name_part) {
    Bitset matches(static_cast<std::size_t>(formula.get_period()));
    const std::string lowercase_part = to_lower(name_part);
    Suggestion suggestion(name_part);
    for (std::int32_t variable = 1; variable <= formula.get_period(); ++variable) {
        const std::string name = format_variable(formula, Lit(variable));
        check_limits(500);
        matches.set(static_cast<std::size_t>(variable - 1), to_lower(name).contains(lowercase_part));
        suggestion.consider(name);
    }
    if (matches.count() > 0) return matches;
    throw Exception(ErrorKind::Usage, "--name: no variable has " + quote_text(name_part) + " in its name" +
                                          suggestion.get_hint());
}

/// The earliest time that `clause` mentions.
int get_earliest_time(const Formula& formula, Clause clause) {
    int time = INT32_MAX;
    for (const Lit lit : clause) time = std::min(time, formula.get_time(lit));
    return time;
}

}  // namespace

ConstraintListing list_constraints(Formula& formula, int horizon, const Filter& filter, std::size_t limit) {
    const Bitset matches = filter.name ? match_variable_names(formula, *filter.name) : Bitset();
    const auto matches_name = [&](Lit lit) {
        return matches.test(static_cast<std::size_t>((lit.get_variable() - 1) % formula.get_period()));
    };
    ConstraintListing listing;
    std::int64_t clause_count = 0;
    VisitingSink lister([&](Family family, Clause clause) {
        ++clause_count;
        if (filter.family && family != *filter.family) return;
        if (filter.step && get_earliest_time(formula, clause) != *filter.step) return;
        if (filter.name && std::ranges::none_of(clause, matches_name)) return;
        TruncatedList<Implication>& list = listing.families[family];
        list.add(list.count < limit ? to_implication(family, clause) : Implication(), limit);
    });
    formula.add_initial_state(lister);
    // A state's constraints are added with the step before it.
    int time = filter.step ? std::max(*filter.step - 1, 0) : 0;
    const int end = filter.step ? std::min(*filter.step, horizon - 1) + 1 : horizon;
    for (; time < end && (filter.step || clause_count < max_listed_clauses); ++time) {
        formula.add_step(time, lister);
        ++clause_count;
    }
    listing.steps_read = time < end ? time : horizon;
    formula.add_goal(horizon, lister);
    return listing;
}

}  // namespace plansat::explanation
