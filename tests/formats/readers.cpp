#include "formats/readers.hpp"

#include <format>

#include <doctest/doctest.h>

#include "shared/random_task.hpp"
#include "shared/reading.hpp"
#include "task/simulator.hpp"

namespace plansat::test {
namespace {

const std::string lamp_model = R"json({"propositions": ["off", "dim", "on"],
"init": ["off"], "goal": ["on"],
"operators": [{"name": "Up(1)", "pre": [], "add": ["on"], "cost": 0.5}],
"proposition_mutexes": [["off", "dim", "on"]]})json";

TEST_CASE("in a ground model, adding a proposition deletes those that exclude it") {
    Diagnostics diagnostics;
    const Task task = read_json_model({"m", lamp_model}, diagnostics);
    const std::span<const Literal> effects = task.effects[OpId(0)];
    CHECK(std::vector(effects.begin(), effects.end()) ==
          std::vector{make_negative(FactId(0)), make_negative(FactId(1)), make_positive(FactId(2))});
    CHECK(task.get_text(OpId(0)) == "(Up(1))");
    CHECK(format_cost(task.operators.front().cost, task.cost_decimals) == "0.5");
}

TEST_CASE("an error in a ground model has its position and the invalid value") {
    const auto expect_error = [](std::string_view before, std::string_view after, std::string_view message) {
        const ReadResult result = capture_diagnostics([&](Diagnostics& found) {
            read_json_model({"m", replace_first(lamp_model, before, after)}, found);
        });
        INFO(result.get_text());
        CHECK(result.error_kind == ErrorKind::Input);
        CHECK(result.contains_message(message));
    };
    expect_error(R"(["off"])", R"(["of"])", "2:10: undeclared proposition 'of'; did you mean 'off'?");
    expect_error(R"(["off"])", R"(["off", "dim"])", "the initial state makes both 'off' and 'dim' true");
    expect_error(R"("add": ["on")", R"("add": ["on", "dim")", "'Up(1)' makes both 'on' and 'dim' true");
    expect_error(R"("goal")", R"("init": [], "goal")", "2:18: the key 'init' is repeated");
    expect_error("cost", "cots", "unknown key 'cots' in an operator; did you mean 'cost'?");
    expect_error(R"("dim")", R"("dim", "dim")", "'dim' is declared twice");
    expect_error("0.5", "-1", "negative cost");
    expect_error("0.5", R"("1")", "expected a number");
    expect_error("0.5", "0.5,", "3:71: this is not valid JSON");
    expect_error("0.5", std::string(2000, '['), "nesting limit");
}

/// A random .sas task with overlapping effects and mutex groups that are mostly false, and its semantics.
class RandomSas {
public:
    using Values = std::vector<std::size_t>;
    static constexpr std::size_t variables = 4;
    static constexpr std::size_t operators = 5;

    explicit RandomSas(RandomSource& random) : random_(random) {
        text = std::format("begin_version\n3\nend_version\nbegin_metric\n0\nend_metric\n{}\n", variables);
        for (std::size_t v = 0; v < variables; ++v) add_variable(v);
        text += "12\n";
        for (int group = 0; group < 12; ++group) {
            text += "begin_mutex_group\n";
            add_pairs(random.draw_between(2, 4));
            text += "end_mutex_group\n";
        }
        text += "begin_state\n";
        for (const std::size_t size : sizes_)
            text += std::format("{}\n", initial.emplace_back(random.draw_below(size)));
        text += "end_state\nbegin_goal\n";
        goal = add_pairs(1);
        text += std::format("end_goal\n{}\n", operators);
        for (std::size_t op = 0; op < operators; ++op) add_operator(op);
        text += "0\n";
    }

    using Pairs = std::vector<std::pair<std::size_t, std::size_t>>;
    static bool holds(const Pairs& pairs, const Values& values) {
        return std::ranges::all_of(pairs, [&](auto pair) { return values[pair.first] == pair.second; });
    }

    Values compute_successor(std::size_t op, const Values& values) const {
        Values next = values;
        for (const auto& [condition, result] : effects_[op]) {
            if (holds(condition, values)) next[result.first] = result.second;
        }
        return next;
    }

    std::string text;
    Values initial;
    Pairs goal;
    std::vector<Pairs> preconditions;

private:
    void add_variable(std::size_t v) {
        const std::size_t size = sizes_.emplace_back(random_.draw_between(2, 3));
        text += std::format("begin_variable\nvar{}\n-1\n{}\n", v, size);
        for (std::size_t i = 0; i < size; ++i) {
            text += i + 1 == size && random_.draw_percent(60) ? "<none of those>\n"
                                                              : std::format("Atom is({}, {})\n", v, i);
        }
        text += "end_variable\n";
    }

    Pairs add_pairs(std::size_t count) {
        Pairs pairs;
        text += std::format("{}\n", count);
        while (pairs.size() < count) {
            const std::size_t v = random_.draw_below(variables);
            text += std::format("{} {}\n", v, pairs.emplace_back(v, random_.draw_below(sizes_[v])).second);
        }
        return pairs;
    }

    void add_operator(std::size_t op) {
        text += std::format("begin_operator\nop {}\n", op);
        preconditions.push_back(add_pairs(random_.draw_below(2)));
        const std::size_t count = random_.draw_between(1, 3);
        text += std::format("{}\n", count);
        for (auto& effects = effects_.emplace_back(); effects.size() < count;) {
            const Pairs condition = add_pairs(random_.draw_below(3));
            const std::size_t v = random_.draw_below(variables);
            const bool has_old = random_.draw_percent(40);
            if (has_old) preconditions.back().emplace_back(v, random_.draw_below(sizes_[v]));
            effects.push_back({condition, {v, random_.draw_below(sizes_[v])}});
            text += std::format("{} {} {}\n", v,
                                has_old ? static_cast<int>(preconditions.back().back().second) : -1,
                                effects.back().second.second);
        }
        text += "1\nend_operator\n";
    }

    RandomSource& random_;
    Values sizes_;
    std::vector<std::vector<std::pair<Pairs, Pairs::value_type>>> effects_;
};

void check_sas_state(const Task& task, const State& state, const RandomSas::Values& values) {
    for (const FactId fact : task.facts.get_ids()) {
        const std::string name = task.get_text(fact);
        if (!name.starts_with("(is ")) continue;
        REQUIRE(state.holds(fact) ==
                (values[static_cast<std::size_t>(name[4] - '0')] == static_cast<std::size_t>(name[6] - '0')));
    }
    for (const GroupId group : task.mutex_groups.get_ids()) {
        const std::span<const FactId> facts = task.mutex_groups[group];
        REQUIRE(std::ranges::count_if(facts, [&](FactId fact) { return state.holds(fact); }) <= 1);
    }
}

TEST_CASE("a .sas task keeps its semantics, and only valid mutex groups") {
    for (std::uint64_t seed = 0; seed < 1500; ++seed) {
        RandomSource random(seed);
        const RandomSas sas(random);
        INFO(sas.text);
        Diagnostics diagnostics;
        const Task task = read_sas({"t", sas.text}, diagnostics);
        std::vector<OpId> by_number(RandomSas::operators);
        for (const OpId op : task.operators.get_ids())
            by_number[static_cast<std::size_t>(task.get_text(op)[4] - '0')] = op;
        Simulator simulator(task);
        State state = task.initial;
        RandomSas::Values values = sas.initial;
        for (int step = 0; step < 25; ++step) {
            check_sas_state(task, state, values);
            REQUIRE(state.holds(task.goal) == RandomSas::holds(sas.goal, values));
            const std::size_t op = random.draw_below(RandomSas::operators);
            const bool applies = RandomSas::holds(sas.preconditions[op], values);
            REQUIRE(applies == (by_number[op].is_valid() && simulator.is_applicable(state, by_number[op])));
            if (!applies) continue;
            simulator.apply(state, by_number[op]);
            values = sas.compute_successor(op, values);
        }
    }
}

/// `dark` is true by default; an axiom makes it false where the lamp is on.
const std::string lamp_sas =
    "begin_version\n3\nend_version\nbegin_metric\n1\nend_metric\n2\n"
    "begin_variable\nvar0\n-1\n2\nAtom on(lamp)\nNegatedAtom on(lamp)\nend_variable\n"
    "begin_variable\nvar1\n0\n2\nAtom dark()\nNegatedAtom dark()\nend_variable\n0\n"
    "begin_state\n1\n0\nend_state\nbegin_goal\n1\n1 1\nend_goal\n"
    "1\nbegin_operator\nswitch lamp \n1\n1 0\n1\n0 0 -1 0\n7\nend_operator\n"
    "1\nbegin_rule\n1\n0 0\n1 0 1\nend_rule";

TEST_CASE("a derived variable may be true by default") {
    Diagnostics diagnostics;
    const Task task = read_sas({"t", lamp_sas}, diagnostics);
    CHECK(task.facts.size() == 2);
    CHECK(task.get_text(FactId(0)) == "(on lamp)");
    CHECK(task.get_text(OpId(0)) == "(switch lamp)");
    CHECK(search_exhaustively(task) == Optimum{1, 7});
}

TEST_CASE("any whitespace separates the words of a .sas operator") {
    Diagnostics diagnostics;
    const Task task = read_sas({"t", replace_first(lamp_sas, "switch ", "switch\u00A0\t")}, diagnostics);
    CHECK(task.get_text(OpId(0)) == "(switch lamp)");
}

TEST_CASE("a malformed or truncated .sas file gets an error with its line") {
    const auto read_text = [](const std::string& text) {
        return capture_diagnostics([&](Diagnostics& diagnostics) { read_sas({"t", text}, diagnostics); });
    };
    CHECK(read_text(replace_first(lamp_sas, "0 0 -1 0", "0 0 -1 2")).get_text() ==
          "37:8: expected a value from 0 to 1, but found '2'\n");
    CHECK(read_text(replace_first(lamp_sas, "1\n0 0\n1 0 1", "1\n1 0\n1 0 1"))
              .contains_message("not stratified"));
    CHECK(read_text(replace_first(lamp_sas, "3", "2")).contains_message("2:1: this is version 2"));
    for (std::size_t length = 0; length < lamp_sas.size(); ++length) {
        const ReadResult result = read_text(lamp_sas.substr(0, length));
        REQUIRE(result.error_kind == ErrorKind::Input);
        CHECK(result.diagnostics.front().line > 0);
    }
}

}  // namespace
}  // namespace plansat::test
