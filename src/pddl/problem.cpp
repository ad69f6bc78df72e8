// The initial state and the goal.
#include <algorithm>
#include <cassert>
#include <format>
#include <ranges>

#include "pddl/costs.hpp"
#include "pddl/scope.hpp"
#include "pddl/sections.hpp"
#include "pddl/tuple.hpp"
#include "util/checked_growth.hpp"
#include "util/text.hpp"

namespace plansat::pddl {
namespace {

using TupleTable = JaggedArray<TupleId, ObjectId>;
using TupleIndex = HashMap<Tuple, TupleId, TupleHash, TupleEqual>;

/// Removes duplicate rows from `table`. Calls `visit(row, first)` for each row, with the first row that
/// equals it.
template <class Visit>
void remove_duplicate_rows(TupleTable& table, const Visit& visit) {
    TupleIndex index;
    // A table has up to two buckets for each entry, and random insertions soon touch all of them.
    check_allocation(2 * table.size() * sizeof(TupleIndex::value_type));
    index.reserve(table.size());
    for (const TupleId row : table.get_ids()) {
        check_limits(200);
        visit(row, index.emplace(table[row], row).first->second);
    }
    if (index.size() == table.size()) return;
    TupleTable distinct;
    for (const TupleId row : table.get_ids()) {
        check_limits();
        if (index.at(table[row]) == row) distinct.add(table[row]);
    }
    table = std::move(distinct);
}

void add_tuple(TupleTable& table, std::span<const Term> terms) {
    assert(std::ranges::all_of(terms, [](Term term) { return term.object.is_valid(); }));
    for (const Term term : terms) table.push(term.object);
    table.finish_row();
}

class InitReader {
public:
    explicit InitReader(ReaderState& state) : state_(state), scope_(state, no_variables_) {}

    void read_entries(ExprRange entries) {
        for (const Expr entry : entries) read_entry(entry);
    }

    void finish() {
        for (Predicate& predicate : state_.task.predicates)
            remove_duplicate_rows(predicate.initial, [](TupleId, TupleId) {});
        for (const FunctionId function : state_.task.functions.get_ids()) remove_duplicate_values(function);
        check_negations();
    }

private:
    void read_entry(Expr entry) {
        const std::string_view head = entry.get_head();
        if (is_object_equality(entry)) {
            check_equality(entry, true);
        } else if (head == "=") {
            read_value(entry);
        } else if (head == "and") {
            read_entries(entry.get_arguments());
        } else if (head == "not") {
            if (state_.check_argument_count(entry, 1, "one atom"))
                push_checked(negated_, entry.get_arguments().front());
        } else if (head == "at" && !entry.get_arguments().has_only_words() &&
                   is_number(entry.get_arguments().front().get_text())) {
            state_.report_unsupported(entry, "temporal planning with timed initial literals ('at')");
        } else if (head == "or" || head == "forall" || head == "exists" || head == "imply") {
            state_.report_error(entry, std::format("':init' lists atoms, and cannot contain '{}'", head));
        } else if (scope_.read_atom(entry, atom_)) {
            Predicate& predicate = state_.task.predicates[atom_.predicate];
            if (predicate.stratum) {
                state_.report_error(entry, std::format("the derived predicate {} cannot be set in ':init'",
                                                       quote_text(head)));
            }
            add_tuple(predicate.initial, atom_.terms);
        }
    }

    bool is_object_equality(Expr entry) const {
        const ExprRange arguments = entry.get_arguments();
        return entry.get_head() == "=" && arguments.size() == 2 && arguments.has_only_words() &&
               state_.objects[arguments.front().get_symbol()].is_valid() &&
               !state_.functions[arguments.front().get_symbol()].is_valid();
    }

    /// Objects are equal exactly if their names are, so `stated_value` is only checked for consistency.
    void check_equality(Expr equality, bool stated_value) {
        const Formula formula = scope_.read_formula(equality);
        if (formula.kind != Formula::Kind::Equal) return;
        if ((formula.atom.terms[0] == formula.atom.terms[1]) == stated_value) return;
        state_.report_error(equality, stated_value ? "':init' cannot make two different objects equal"
                                                   : "':init' cannot make an object differ from itself");
    }

    void read_value(Expr entry) {
        if (!state_.check_argument_count(entry, 2, "a function and a number")) return;
        ExprRange arguments = entry.get_arguments();
        const Expr target = arguments.take_front();
        const Expr value = arguments.take_front();
        const std::optional<NumberLiteral> number = state_.read_number(value);
        if (is_total_cost(state_, target)) {
            if (number && number->value.digits != 0) {
                state_.report_warning(
                    value, "'total-cost' does not start at 0; a plan's cost counts only its actions");
            }
        } else if (const std::optional<CostTerm> term = scope_.read_function_term(target); term && number) {
            add_tuple(state_.task.functions[term->function].arguments, term->terms);
            push_checked(state_.function_values[term->function], *number);
        }
    }

    void remove_duplicate_values(FunctionId id) {
        Function& function = state_.task.functions[id];
        const std::vector<NumberLiteral> values = std::exchange(state_.function_values[id], {});
        remove_duplicate_rows(function.arguments, [&](TupleId row, TupleId first) {
            const NumberLiteral& number = values[row.index()];
            if (row == first) push_checked(state_.function_values[id], number);
            if (number.value == values[first.index()].value) return;
            state_.reporter.error(
                number.position,
                std::format("{} already has another value for these arguments", quote_text(function.name)));
        });
    }

    /// Unlisted atoms are false, so a negated atom is only checked for consistency with the listed ones.
    void check_negations() {
        if (negated_.empty()) return;
        IdVector<PredicateId, TupleIndex> listed(state_.task.predicates.size());
        for (const PredicateId predicate : listed.get_ids()) {
            const TupleTable& initial = state_.task.predicates[predicate].initial;
            for (const TupleId row : initial.get_ids()) {
                check_limits();
                reserve_entry(listed[predicate]);
                listed[predicate].emplace(initial[row], row);
            }
        }
        for (const Expr expr : negated_) {
            if (expr.get_head() == "=") {
                check_equality(expr, false);
                continue;
            }
            if (!scope_.read_atom(expr, atom_)) continue;
            const std::vector objects(std::from_range, std::views::transform(atom_.terms, &Term::object));
            if (listed[atom_.predicate].contains(Tuple(objects))) {
                state_.report_error(expr, std::format("':init' makes this atom of {} both true and false",
                                                      quote_text(expr.get_head())));
            }
        }
    }

    ReaderState& state_;
    Variables no_variables_;
    Scope scope_;
    Atom atom_;
    std::vector<Expr> negated_;
};

}  // namespace

void read_init(ReaderState& state, Expr section) {
    InitReader reader(state);
    reader.read_entries(section.get_arguments());
    reader.finish();
}

void read_goal(ReaderState& state, Expr section) {
    Scope scope(state, state.task.goal_variables);
    state.check_argument_count(section, 1, "one formula, with '(and ...)' around several");
    for (const Expr formula : section.get_arguments()) state.task.goal = scope.read_formula(formula);
}

}  // namespace plansat::pddl
