#include "grounding/ground.hpp"

#include <algorithm>
#include <format>
#include <set>

#include <doctest/doctest.h>

#include "grounding/expansion_limit.hpp"
#include "shared/load.hpp"
#include "shared/random_task.hpp"
#include "util/exception.hpp"

namespace plansat::test {
namespace {

using Texts = std::set<std::string>;

Task make_small_task(const std::string& domain, const std::string& problem) {
    return make_pddl_task("(define (domain d) (:requirements :adl) " + domain + ')',
                          "(define (problem p) (:domain d) " + problem + ')');
}

/// `pattern` for 0, 1, ..., with `{0}` as the number.
std::string repeat_pattern(std::size_t count, const std::string& pattern) {
    std::string text;
    for (std::size_t i = 0; i < count; ++i) text += std::vformat(pattern, std::make_format_args(i)) + ' ';
    return text;
}

template <class Ids>
Texts get_texts(const Task& task, const Ids& ids) {
    Texts texts;
    for (const auto id : ids) texts.insert(task.get_text(id));
    return texts;
}

std::set<Texts> get_mutex_groups(const Task& task) {
    std::set<Texts> groups;
    for (const GroupId group : task.mutex_groups.get_ids())
        groups.insert(get_texts(task, task.mutex_groups[group]));
    return groups;
}

}  // namespace

TEST_CASE("static facts and operators that change nothing are left out") {
    const Task task = make_small_task(
        "(:predicates (at ?x) (road ?x ?y) (seen ?x))"
        "(:action go :parameters (?x ?y) :precondition (and (at ?x) (road ?x ?y))"
        " :effect (and (not (at ?x)) (at ?y) (seen ?y)))",
        "(:objects a b c) (:init (at a) (seen a) (road a a) (road a b) (road c a)) (:goal (at b))");
    CHECK(get_texts(task, task.operators.get_ids()) == Texts{"(go a b)"});
    CHECK(get_texts(task, task.facts.get_ids()) == Texts{"(at a)", "(at b)", "(seen b)"});
}

TEST_CASE("a goal that cannot be reached stays, static or not") {
    const Task task =
        make_small_task("(:predicates (p) (q) (r) (s)) (:action a :precondition (q) :effect (p))",
                        "(:init (r)) (:goal (and (p) (s) (not (r))))");
    CHECK(get_texts(task, task.goal) == Texts{"(p)", "(s)", "(not (r))"});
    for (const Literal goal : task.goal) CHECK(!task.initial.holds(goal));
}

TEST_CASE("a small disjunction gives several operators of one name") {
    const Task task = make_small_task(
        "(:predicates (p) (q) (r)) (:action a :precondition (or (p) (q)) :effect (r))"
        "(:action b :effect (and (p) (q)))",
        "(:init) (:goal (r))");
    CHECK(task.operators.size() == 3);
    CHECK(get_texts(task, task.operators.get_ids()) == Texts{"(a)", "(b)"});
    CHECK(task.axioms.empty());
}

TEST_CASE("a product of disjunctions stays linear") {
    const Task task = make_small_task(
        "(:predicates (p ?x) (q ?x) (done)) (:action p :parameters (?x) :effect (p ?x))"
        "(:action q :parameters (?x) :effect (q ?x))"
        "(:action end :precondition (forall (?x) (or (p ?x) (q ?x))) :effect (done))",
        "(:objects " + repeat_pattern(100, "o{0}") + ") (:init) (:goal (done))");
    CHECK(task.operators.size() == 201);
    CHECK(task.axioms.size() == 200);
}

TEST_CASE("an axiom may recurse through a universal condition") {
    const Task task = make_small_task(
        "(:predicates (safe ?x) (edge ?x ?y) (on))"
        "(:derived (safe ?x) (and (on) (forall (?y) (imply (edge ?x ?y) (safe ?y))))) (:action a :effect "
        "(on))",
        "(:objects a b c d) (:init (edge a b) (edge b c) (edge d d)) (:goal (and (safe a) (not (safe d))))");
    CHECK(search_exhaustively(task) == Optimum{1, 1});
}

TEST_CASE("atoms too wide for one machine word are distinguished") {
    const std::string variables = repeat_pattern(11, "?x{0}");
    const std::string tail = repeat_pattern(10, "o{0}");
    const Task task = make_small_task(
        std::format("(:predicates (p {0}) (q {0})) (:action a :parameters ({0}) :precondition (p "
                    "{0}) :effect (q {0}))",
                    variables),
        std::format("(:objects {}) (:init {}) (:goal (q o7 {}))", repeat_pattern(128, "o{0}"),
                    repeat_pattern(128, "(p o{0} " + tail + ')'), tail));
    CHECK(task.operators.size() == 128);
    CHECK(task.facts.size() == 128);
}

TEST_CASE("the blocks world has its three kinds of mutex group") {
    const Task task = load_example_task("blocks/tower.pddl");
    const std::set<Texts> groups = get_mutex_groups(task);
    CHECK(groups.size() == 7);
    CHECK(groups.contains({"(hand-empty)", "(holding a)", "(holding b)", "(holding c)"}));
    CHECK(groups.contains({"(on-table a)", "(holding a)", "(on a b)", "(on a c)"}));
    CHECK(groups.contains({"(clear a)", "(holding a)", "(on b a)", "(on c a)"}));
    // Stacking a block on itself needs two facts of one group.
    CHECK(task.operators.size() == 3 + 3 + 6 + 6);
}

TEST_CASE("each predicate gets its own groups, whatever its index in the domain") {
    const Task task = make_small_task(
        "(:predicates (p ?x ?y) (q ?x ?y))"
        "(:action p :parameters (?x ?y ?z) :precondition (p ?x ?y) :effect (and (not (p ?x ?y)) (p ?x ?z)))"
        "(:action q :parameters (?x ?y ?z) :precondition (q ?x ?y) :effect (and (not (q ?x ?y)) (q ?x ?z)))",
        "(:objects a b) (:init (p a a) (p b a) (q a a) (q b a)) (:goal (p a b))");
    CHECK(get_mutex_groups(task).size() == 4);
}

TEST_CASE("a position of two coordinates is one mutex group") {
    const Task task = make_small_task(
        "(:predicates (at ?x ?y)) (:action jump :parameters (?x ?y ?u ?v) :precondition (at ?x ?y)"
        " :effect (and (not (at ?x ?y)) (at ?u ?v)))",
        "(:objects a b) (:init (at a a)) (:goal (at b b))");
    CHECK(get_mutex_groups(task) == std::set<Texts>{{"(at a a)", "(at a b)", "(at b a)", "(at b b)"}});
}

TEST_CASE("an action that may split one token in two breaks the group") {
    const Task task = make_small_task(
        "(:predicates (at ?t ?x)) (:action both :parameters (?s ?t ?x ?y ?z)"
        " :precondition (and (at ?s ?x) (at ?t ?x))"
        " :effect (and (not (at ?s ?x)) (not (at ?t ?x)) (at ?s ?y) (at ?t ?z)))",
        "(:objects a b) (:init (at a a)) (:goal (and (at a a) (at a b)))");
    CHECK(task.mutex_groups.empty());
}

TEST_CASE("a grounding above the size limit is rejected with the action's name") {
    const auto ground_huge = [] {
        return make_small_task("(:predicates (p ?x)) (:action huge :parameters (?a ?b ?c ?d) :effect (p ?a))",
                               "(:objects " + repeat_pattern(1000, "o{0}") + ") (:init) (:goal (p o1))");
    };
    CHECK_THROWS_WITH_AS(
        ground_huge(),
        doctest::Contains("10^8 ground operators; it was reached while grounding 'huge'; action 'huge' has "
                          "the most instances, at least 100000001 (?a: 1000 objects, ?b"),
        Exception);
}

TEST_CASE("the progress names the action with the most instances") {
    const Input input = parse_pddl_input(
        "(define (domain d) (:requirements :adl) (:types s t) (:predicates (p ?x))"
        " (:action small :parameters (?x - s) :effect (p ?x))"
        " (:action large :parameters (?x - s ?y - t) :effect (p ?y)))",
        "(define (problem p) (:domain d) (:objects a b - s c d e - t) (:init) (:goal (p c)))");
    GroundingProgress progress;
    CHECK(progress.describe() == "");
    ground(*input.lifted, &progress);
    CHECK(progress.describe() ==
          "action 'large' has the most instances, at least 6 (?x: 2 objects, ?y: 3 objects)");
}

TEST_CASE("a quantifier that exceeds the expansion limit is rejected with the name of its owner") {
    const std::string variables = "(?a ?b ?c ?d)";
    const std::string body = "(or (on ?a) (on ?b) (on ?c) (on ?d))";
    const std::string condition = std::format("(forall {} {})", variables, body);
    const auto check_limit_error = [](const std::string& definition, const std::string& goal,
                                      const std::string& owner) {
        const Input input = parse_pddl_input(
            "(define (domain d) (:requirements :adl :derived-predicates) (:predicates (on ?x) (g))"
            " (:action set :parameters (?x) :effect (on ?x))" +
                definition + ')',
            std::format("(define (problem p) (:domain d) (:objects a b c d e) (:init) (:goal {}))", goal));
        datalog::Database database(*input.lifted);
        const grounding::ActionSchemas schemas = grounding::make_schemas(database);
        GroundingProgress progress;
        const grounding::Instances instances =
            grounding::compute_reachable_instances(schemas, database, progress);
        Task task;
        grounding::FactTable facts(database, task);
        // The 5^4 bindings have 4 literals each, and an effect adds a fifth.
        const std::string expected = owner + " exceeds the limit of 2499 ground literals";
        CHECK_THROWS_WITH_AS(grounding::check_expansion_sizes(schemas, instances, database, facts, 2499),
                             doctest::Contains(expected.c_str()), Exception);
        CHECK_NOTHROW(grounding::check_expansion_sizes(schemas, instances, database, facts, 3125));
    };
    check_limit_error("", condition, "the goal");
    check_limit_error(std::format("(:action a :precondition {} :effect (g))", condition), "(g)",
                      "action 'a'");
    check_limit_error(std::format("(:action a :effect (forall {} (when {} (g))))", variables, body), "(g)",
                      "action 'a'");
    check_limit_error(std::format("(:derived (g) {})", condition), "(g)", "the axiom for 'g'");
}

TEST_CASE("a large quantifier that an early binding decides is grounded") {
    const Task task =
        make_small_task("(:predicates (fixed ?x) (on ?x)) (:action set :parameters (?x) :effect (on ?x))",
                        "(:objects " + repeat_pattern(200, "o{0}") +
                            ") (:init (fixed o0))"
                            " (:goal (exists (?a ?b ?c ?d) (or (fixed ?a) (and (on ?b) (on ?c) (on ?d)))))");
    CHECK(task.goal.empty());
}

TEST_CASE("a type with a small share of the objects restricts a parameter") {
    const Task task = make_small_task(
        "(:types rare) (:predicates (ready ?x) (on ?x))"
        " (:action set :parameters (?x - rare) :precondition (ready ?x) :effect (on ?x))",
        "(:objects a b - rare " + repeat_pattern(2000, "o{0}") +
            ") (:init (ready b) (ready o7)) (:goal (on b))");
    CHECK(get_texts(task, task.operators.get_ids()) == Texts{"(set b)"});
}

}  // namespace plansat::test
