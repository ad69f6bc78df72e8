#include "pddl/reader.hpp"

#include <doctest/doctest.h>

#include "shared/load.hpp"
#include "shared/reading.hpp"

namespace plansat::test {
namespace {

const std::string walk_domain = R"((define (domain walk)
(:requirements :adl :action-costs :derived-predicates)
(:types room key)
(:predicates (at ?r - room) (door ?a ?b - room) (p) (q))
(:functions (total-cost) (length ?a ?b - room))
(:action go :parameters (?a ?b - room)
:precondition (and (at ?a) (door ?a ?b))
:effect (and (at ?b) (not (at ?a)) (increase (total-cost) (length ?a ?b))))
))";

const std::string walk_problem = R"((define (problem one) (:domain walk)
(:objects hall cellar - room)
(:init (at hall) (door hall cellar) (= (length hall cellar) 2))
(:goal (at cellar))
(:metric minimize (total-cost))))";

ReadResult read_texts(const std::string& domain, const std::string& problem) {
    return capture_diagnostics(
        [&](Diagnostics& diagnostics) { pddl::read_task({"d", domain}, {"p", problem}, diagnostics); });
}

/// Edits whichever file contains `old_text`, the domain first.
ReadResult read_edited(std::string_view old_text, std::string_view new_text) {
    if (walk_domain.contains(old_text))
        return read_texts(replace_first(walk_domain, old_text, new_text), walk_problem);
    return read_texts(walk_domain, replace_first(walk_problem, old_text, new_text));
}

struct Edit {
    std::string_view old_text;
    std::string_view new_text;
    std::string_view message;
};

void check_edits(std::optional<ErrorKind> expected_kind, std::initializer_list<Edit> edits) {
    for (const Edit& edit : edits) {
        const ReadResult result = read_edited(edit.old_text, edit.new_text);
        INFO(std::string(edit.new_text), " gives ", result.get_text());
        CHECK(result.error_kind == expected_kind);
        CHECK(result.contains_message(edit.message));
        CHECK(result.diagnostics.size() == 1);
    }
}

TEST_CASE("clean files give no message, in either order") {
    CHECK(read_texts(walk_domain, walk_problem).get_text() == "");
    CHECK(read_texts(walk_problem, walk_domain).get_text() == "");
}

TEST_CASE("all errors come in one run, in the order of the file, with suggestions") {
    const ReadResult result = read_texts(
        replace_first(replace_first(walk_domain, "(door ?a ?b))", "(dor ?a b))"), "?r - room", "?r - rom"),
        replace_first(walk_problem, "(at cellar)", "(at celar)"));
    CHECK(result.get_text() ==
          "4:23: undeclared type 'rom'; did you mean 'room'?\n"
          "7:29: undeclared predicate 'dor'; did you mean 'door'?\n"
          "7:36: undeclared object 'b'; did you mean '?b'?\n"
          "4:12: undeclared object 'celar'; did you mean 'cellar'?\n");
    CHECK(result.diagnostics.back().excerpt == "(:goal (at celar))\n           ^");
}

TEST_CASE("a missing or extra parenthesis gives one error, at the construct") {
    check_edits(ErrorKind::Input,
                {{"(at ?a) (door", "(at ?a (door", "7:20: '(at' in action 'go' is not closed"},
                 {"(door ?a ?b))", "(door ?a ?b)", "7:15: '(and' in action 'go' is not closed"},
                 {"(not (at ?a))", "(not (at ?a)", "8:22: '(not' in action 'go' is not closed"},
                 {"(at hall)", "(at hall", "3:8: '(at' in '(:init' is not closed"},
                 {"(p) (q))", "(p) (q)", "4:1: '(:predicates' is not closed"},
                 {"\n)", "\n", "1:1: '(define' is not closed"},
                 {"(door ?a ?b))", "(door ?a ?b)))", "7:41: this ')' ends action 'go' before ':effect'"},
                 {"(at hall)", "(at hall))", "3:17: this ')' ends '(:init'"},
                 {"(p) (q))", "(p) (q)))", "this ')' ends '(define'"},
                 {"\n)", "\n))", "9:2: this ')' closes nothing"}});
}

TEST_CASE("an unkeyed list between the keys of an action gives one error, at that list") {
    const std::string_view message = "8:1: '(and' in action 'go' follows no key";
    check_edits(ErrorKind::Input, {{":effect", "(and\n:effect", message},
                                   {":effect", "(and (p) (q)))\n:effect", message},
                                   {":effect", "(and :effect (p))\n:effect", message},
                                   {"\n:effect", ")\n(and (p)\n:effect", message}});
}

TEST_CASE("an unsupported key of an action gives no errors about the variables that it binds") {
    check_edits(ErrorKind::Unsupported, {{":parameters (?a ?b - room)", ":vars (?a ?b - room)", ":vars"}});
}

TEST_CASE("an equality in :init must agree with the object names") {
    CHECK(read_edited("(at hall)", "(at hall) (= hall hall) (not (= hall cellar))").get_text() == "");
    check_edits(ErrorKind::Input, {{"(at hall)", "(= hall cellar)", "two different objects equal"},
                                   {"(at hall)", "(not (= hall hall))", "differ from itself"}});
}

TEST_CASE("only a function without parameters may omit its parentheses") {
    check_edits(ErrorKind::Input,
                {{"(length ?a ?b))))", "length)))", "'length' takes 2 arguments, but has 0"}});
}

TEST_CASE("each input error has a specific message") {
    check_edits(ErrorKind::Input,
                {{"cellar) 2", "cellar) -2", "'length' has the negative cost -2"},
                 {"cellar) 2", "cellar) 2,5", "expected a number such as 3 or 2.5, but found '2,5'"},
                 {"cellar) 2", "cellar) 1e39", "exceeds the limit of 128 bits"},
                 {"cellar) 2)", "cellar) 2) (= (length hall cellar) 3)", "already has another value"},
                 {"(at hall)", "(at hall) (not (at hall))", "both true and false"},
                 {":precondition", ":precondtion", "did you mean ':precondition'?"},
                 {"(:goal (at cellar))", "", "no ':goal'"},
                 {"(:goal (at cellar))", "(:goal (at cellar) (p))", "'(and ...)'"},
                 {"(at ?b)", "(or (at ?b))", "'or' belongs in a condition"},
                 {"(:action", "(:derived (p) (not (q))) (:derived (q) (p)) (:action",
                  "'p' depends on not 'q', which depends on 'p'"},
                 {"(:action", "(:derived (door ?a ?b) (p)) (:action", "'door' cannot be set in ':init'"},
                 {"hall cellar - room", "hall cellar caf\xE9 - room", "not UTF-8"}});
}

TEST_CASE("each assumption about the input gives a warning") {
    check_edits(std::nullopt, {{"room key", "room key - thing", "parent type 'thing' is not declared"},
                               {"cellar - room", "cellar -room", "reading '-room' as '- room'"},
                               {"cellar - room", "cellar- room", "reading 'cellar-' as 'cellar -'"},
                               {":adl ", "", "assuming the requirement ':typing'"},
                               {"minimize (total-cost)", "minimize (total-time)", "every action costs 1"},
                               {"(:metric minimize (total-cost))", "", "every action costs 1"},
                               {"cellar - room", "cellar - room hall", "one object, of type 'room'"}});
}

TEST_CASE("PDDL beyond classical planning is rejected with the name of the feature") {
    check_edits(ErrorKind::Unsupported,
                {{"(at ?b)", "(probabilistic 0.5 (at ?b))", "probabilistic"},
                 {"(at ?b)", "(oneof (p) (q))", "non-deterministic"},
                 {"(at ?b)", "(assign (length ?a ?b) 1)", "numeric"},
                 {"(at ?a) (door", "(= (length ?a ?b) 1) (door", "numeric"},
                 {"(at ?b)", "(when (p) (increase (total-cost) 1))", "conditional cost"},
                 {"(:action", "(:task visit) (:action", "hierarchical"},
                 {"(at hall)", "(at 10 (p))", "temporal"},
                 {"(at cellar)", "(preference near (at cellar))", "preferences"},
                 {"minimize", "maximize", "maximize"}});
}

TEST_CASE("decimal costs stay exact, in one unit for the task") {
    const Input input =
        parse_pddl_input(replace_first(walk_domain, "(at ?b)", "(increase (total-cost) 0.10)"),
                         replace_first(walk_problem, "cellar) 2", "cellar) 2.005"));
    CHECK(input.lifted->cost_decimals == 3);
    CHECK(input.lifted->actions.front().fixed_cost == 100);
    CHECK(input.lifted->functions.back().values.front() == 2005);
    CHECK(format_cost(2100, 3) == "2.1");
    CHECK(format_cost(5, 2) == "0.05");
    CHECK(format_cost(100, 0) == "100");
    CHECK(format_cost(0, 2) == "0");
}

TEST_CASE("the input hash depends on the content, but not on encoding, case or whitespace") {
    const std::string clean = compute_input_hash(parse_pddl_input(walk_domain, walk_problem));
    std::string utf16 = "\xFF\xFE";
    std::string old_mac = "; caf\xE9\r";
    for (const char c : walk_problem) {
        utf16.append(1, c).append(1, '\0');
        old_mac += c == '\n' ? '\r' : c;
    }
    for (const std::string& problem :
         {utf16, old_mac, replace_first(walk_problem, "at hall", "AT\u00A0Hall")}) {
        CHECK(compute_input_hash(parse_pddl_input(walk_domain, problem)) == clean);
    }
    CHECK(compute_input_hash(
              parse_pddl_input(walk_domain, replace_first(walk_problem, "at hall", "at cellar"))) != clean);
    CHECK(compute_input_hash(parse_pddl_input(replace_first(walk_domain, "(not (at ?a))", "(at ?a)"),
                                              walk_problem)) != clean);
}

TEST_CASE("nesting is read up to its limit, and rejected above it") {
    const auto read_nested_goal = [](std::size_t depth) {
        std::string goal;
        for (std::size_t i = 3; i < depth; ++i) goal += "(and ";
        return read_edited("(at cellar)", goal.append("(p)").append(depth - 3, ')'));
    };
    CHECK(read_nested_goal(1000).get_text() == "");
    CHECK(read_nested_goal(1001).contains_message("nesting limit of 1,000"));
    CHECK(read_texts(std::string(1'000'000, '('), walk_problem).contains_message("nesting limit"));
}

TEST_CASE("a file that is truncated at any offset is an error") {
    for (std::size_t length = 0; length < walk_domain.size(); ++length) {
        CHECK(read_texts(walk_domain.substr(0, length), walk_problem).error_kind == ErrorKind::Input);
    }
}

}  // namespace
}  // namespace plansat::test
