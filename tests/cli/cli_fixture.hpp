#pragma once

#include <format>

#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "shared/sandbox.hpp"

namespace plansat::test {

using Json = nlohmann::json;

/// A sandbox with tasks whose results are evident.
class CliFixture : public Sandbox {
public:
    static constexpr const char* walk_plan = "(walk a b)\n(walk b c)\n; cost = 2 (unit cost)\n";

    CliFixture() {
        write("domain.pddl",
              "(define (domain walk) (:requirements :strips) (:predicates (at ?x) (road ?x ?y))\n"
              " (:action walk :parameters (?x ?y) :precondition (and (at ?x) (road ?x ?y))\n"
              "  :effect (and (at ?y) (not (at ?x)))))\n");
        write("walk.pddl", make_problem("(at c)"));
        write("stuck.pddl", make_problem("(at d)"));
        write("typo.pddl", make_problem("(att c)"));
        write("endless.json", make_counter_task(40));
        std::filesystem::copy(PLANSAT_SOURCE_DIR "/examples/missionaries.json", path("puzzle.json"));
    }

    /// Runs a command with `--json`, and checks its exit code.
    Json run_json(const std::string& command, int code) const {
        const ProcessResult result = run(command + " --json");
        INFO(command, "\n", result.err);
        CHECK(result.code == code);
        return Json::parse(result.out);
    }

    /// Checks that a command fails with `code`, names `expected_text`, and prints nothing else.
    void expect_error(const std::string& command, int code, std::string_view expected_text) const {
        const ProcessResult result = run(command);
        INFO(command, "\n", result.err);
        CHECK(result.code == code);
        CHECK(contains_text(result.err, "error: "));
        CHECK(contains_text(result.err, expected_text));
        CHECK(result.out.empty());
    }

    /// Starts a command, and sends it a signal once the shell's test `ready` holds.
    static std::string signal_when_ready(std::string_view command, std::string_view ready,
                                         std::string_view signal) {
        return std::format(
            "{} & until {} || ! kill -0 $!; do sleep 0.01; done 2>/dev/null; kill -{} $!; wait $!", command,
            ready, signal);
    }

    /// A binary counter: its only plan has 2^bits - 1 actions.
    static std::string make_counter_task(int bits) {
        Json task;
        Json ones = Json::array();
        Json zeros = Json::array();
        for (int bit = 0; bit < bits; ++bit) {
            const std::string one = std::format("one{}", bit);
            const std::string zero = std::format("zero{}", bit);
            Json carry{{"name", std::format("carry{}", bit)}, {"pre", ones}, {"add", zeros}};
            carry["pre"].push_back(zero);
            carry["add"].push_back(one);
            carry["del"] = carry["pre"];
            task["operators"].push_back(carry);
            task["propositions"].push_back(one);
            task["propositions"].push_back(zero);
            ones.push_back(one);
            zeros.push_back(zero);
        }
        task["init"] = zeros;
        task["goal"] = ones;
        return task.dump();
    }

private:
    static std::string make_problem(std::string_view goal) {
        return std::format(
            "(define (problem p) (:domain walk) (:objects a b c d)\n"
            " (:init (at a) (road a b) (road b c) (road d a))\n (:goal {}))\n",
            goal);
    }
};

}  // namespace plansat::test
