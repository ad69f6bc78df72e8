#include "shared/random_pddl.hpp"

#include <array>
#include <format>
#include <vector>

#include "shared/random_task.hpp"

namespace plansat::test {
namespace {

struct Symbol {
    const char* name;
    std::size_t arity;
};

constexpr std::array<Symbol, 5> fluent_symbols{{{"flag", 0}, {"red", 1}, {"blue", 1}, {"at", 2}, {"in", 2}}};
constexpr std::array<Symbol, 2> static_symbols{{{"big", 1}, {"link", 2}}};
/// The first two read each other; the third may negate them.
constexpr std::array<Symbol, 3> derived_symbols{{{"low", 1}, {"path", 2}, {"high", 1}}};
constexpr std::array<const char*, 3> object_names{"k", "o1", "o2"};

/// Each draw is a statement of its own, as the order in which arguments are evaluated is not fixed.
class PddlGenerator {
public:
    PddlGenerator(std::uint64_t seed, Language language) : random_(seed), language_(language) {}

    PddlText generate() {
        has_costs_ = random_.draw_percent(30);
        prefers_transfers_ = random_.draw_percent(50);
        std::string domain =
            "(define (domain random) (:requirements :adl :derived-predicates :action-costs)\n"
            " (:types one two none - object) (:constants k - one)\n"
            " (:predicates (flag) (red ?x) (blue ?x) (at ?x ?y) (in ?x ?y) (big ?x) (link ?x ?y)";
        domain += language_ == Language::Axioms ? " (low ?x) (path ?x ?y) (high ?x))\n" : ")\n";
        if (has_costs_) domain += " (:functions (total-cost) (toll ?x))\n";
        if (language_ == Language::Axioms) domain += draw_axioms();
        for (std::size_t i = random_.draw_between(3, 5); i > 0; --i) domain += draw_action(i);
        return {domain + ")\n", draw_problem()};
    }

private:
    using Terms = std::vector<std::string>;

    static std::string format_atom(Symbol symbol, const Terms& terms) {
        std::string text = std::string("(") + symbol.name;
        for (std::size_t i = 0; i < symbol.arity; ++i) text += ' ' + terms[i];
        return text + ')';
    }

    std::string draw_term() {
        return scope_.empty() || random_.draw_percent(12) ? "k" : random_.draw_element(scope_);
    }
    std::string draw_atom(Symbol symbol) { return format_atom(symbol, {draw_term(), draw_term()}); }

    /// Brings a new variable into scope, and returns its declaration.
    std::string declare_variable() {
        scope_.push_back("?v" + std::to_string(variable_count_++));
        if (random_.draw_percent(70)) return scope_.back() + " - object";
        return scope_.back() + " - " +
               (random_.draw_percent(8)    ? "none"
                : random_.draw_percent(60) ? "one"
                                           : "two");
    }

    /// `positive` is the sign under which the literal stands, which decides the derived predicates it may
    /// use.
    std::string draw_literal(bool positive) {
        const bool negates = random_.draw_percent(30);
        const std::size_t derived_count =
            positive != negates ? positive_derived_count_ : negative_derived_count_;
        std::string text;
        if (derived_count > 0 && random_.draw_percent(30)) {
            text = draw_atom(derived_symbols[random_.draw_below(derived_count)]);
        } else if (random_.draw_percent(10)) {
            text = draw_atom({"=", 2});
        } else {
            text = draw_atom(random_.draw_percent(25) ? random_.draw_element(static_symbols)
                                                      : random_.draw_element(fluent_symbols));
        }
        return negates ? "(not " + text + ')' : text;
    }

    std::string draw_formula(std::size_t depth, bool positive = true) {
        if (language_ == Language::Strips || depth == 0 || random_.draw_percent(25))
            return draw_literal(positive);
        const std::string word =
            random_.draw_element(std::array{"and", "or", "or", "imply", "not", "exists", "forall"});
        std::string text = '(' + word + ' ';
        if (word == "exists" || word == "forall") {
            text += '(' + declare_variable() + ") ";
            text += draw_formula(depth - 1, positive);
            scope_.pop_back();
            return text + ')';
        }
        text += draw_formula(depth - 1, word == "not" || word == "imply" ? !positive : positive);
        const std::size_t extra_count = word == "not" ? 0 : word == "imply" ? 1 : random_.draw_between(1, 3);
        for (std::size_t i = 0; i < extra_count; ++i) text += ' ' + draw_formula(depth - 1, positive);
        return text + ')';
    }

    std::string draw_axioms() {
        std::string text;
        for (std::size_t i = 0; i < 5; ++i) {
            const std::size_t head = i % derived_symbols.size();
            positive_derived_count_ = head < 2 ? 2 : 3;
            negative_derived_count_ = head < 2 ? 0 : 2;
            scope_.clear();
            const Terms parameters{declare_variable(),
                                   derived_symbols[head].arity > 1 ? declare_variable() : ""};
            text += " (:derived " + format_atom(derived_symbols[head], parameters) + ' ' + draw_formula(3) +
                    ")\n";
        }
        negative_derived_count_ = positive_derived_count_ = derived_symbols.size();
        return text;
    }

    /// Replaces a required atom by one with the same first argument, which tends to preserve a mutex group.
    std::string draw_transfer(std::string& required) {
        const std::string subject = draw_term();
        const std::string from =
            format_atom(fluent_symbols[random_.draw_between(2, 4)], {subject, draw_term()});
        const std::string to =
            format_atom(fluent_symbols[random_.draw_between(2, 4)], {subject, draw_term()});
        required += ' ' + from;
        return std::format("(not {}) {}", from, to);
    }

    std::string draw_change(std::string& required) {
        if (random_.draw_percent(prefers_transfers_ ? 70 : 20)) return draw_transfer(required);
        const bool deletes = random_.draw_percent(35);
        const std::string text = draw_atom(
            fluent_symbols[random_.draw_below(prefers_transfers_ && !deletes ? 2 : fluent_symbols.size())]);
        if (random_.draw_percent(10)) return std::format("{0} (not {0})", text);
        return deletes ? "(not " + text + ')' : text;
    }

    std::string draw_effect(std::string& required) {
        if (language_ == Language::Strips || random_.draw_percent(55)) return draw_change(required);
        const std::string variable = random_.draw_percent(50) ? declare_variable() : "";
        std::string condition = random_.draw_percent(70) ? draw_formula(2) : "";
        const std::string changes = draw_change(condition);
        std::string text = std::format("(when (and {}) (and {}))", condition, changes);
        if (variable.empty()) return text;
        scope_.pop_back();
        return std::format("(forall ({}) {})", variable, text);
    }

    std::string draw_action(std::size_t number) {
        scope_.clear();
        std::string parameters;
        for (std::size_t i = random_.draw_between(random_.draw_percent(15) ? 0 : 2, 3); i > 0; --i)
            parameters += declare_variable() + ' ';
        std::string precondition;
        for (std::size_t i = random_.draw_below(3); i > 0; --i) precondition += draw_formula(3) + ' ';
        std::string effects;
        for (std::size_t i = random_.draw_between(1, 3); i > 0; --i)
            effects += draw_effect(precondition) + ' ';
        if (has_costs_) {
            effects +=
                "(increase (total-cost) " +
                (random_.draw_percent(50) ? draw_atom({"toll", 1}) : std::to_string(random_.draw_below(4))) +
                ')';
        }
        return std::format(" (:action a{} :parameters ({})\n  :precondition (and {})\n  :effect (and {}))\n",
                           number, parameters, precondition, effects);
    }

    std::string draw_initial_state() {
        std::string text = random_.draw_percent(50) ? "(flag) " : "";
        for (const char* x : object_names) {
            text += format_atom(fluent_symbols[random_.draw_between(2, 4)],
                                {x, random_.draw_element(object_names)});
            if (random_.draw_percent(40)) text += format_atom(fluent_symbols[1], {x});
            if (random_.draw_percent(60)) text += format_atom(static_symbols[0], {x});
            if (has_costs_ && random_.draw_percent(80))
                text += std::format("(= (toll {}) {})", x, random_.draw_below(4));
            for (const char* y : object_names) {
                if (random_.draw_percent(55)) text += format_atom(static_symbols[1], {x, y});
                if (random_.draw_percent(prefers_transfers_ ? 3 : 20))
                    text += format_atom(fluent_symbols[3], {x, y});
            }
        }
        return text;
    }

    std::string draw_problem() {
        const std::string initial = draw_initial_state();
        scope_.assign_range(object_names);
        std::string goal = draw_atom(random_.draw_element(fluent_symbols));
        if (random_.draw_percent(60)) goal += ' ' + draw_formula(2);
        return std::format(
            "(define (problem random) (:domain random) (:objects o1 - one o2 - two)\n"
            " (:init {})\n (:goal (and {})){})\n",
            initial, goal, has_costs_ ? " (:metric minimize (total-cost))" : "");
    }

    RandomSource random_;
    Language language_;
    bool has_costs_ = false;
    bool prefers_transfers_ = false;  ///< most changes come from `draw_transfer`
    Terms scope_;
    std::size_t variable_count_ = 0;
    // How many of the derived predicates a condition may use, plain and negated.
    std::size_t positive_derived_count_ = 0;
    std::size_t negative_derived_count_ = 0;
};

}  // namespace

PddlText make_random_pddl(std::uint64_t seed, Language language) {
    return PddlGenerator(seed, language).generate();
}

}  // namespace plansat::test
