#include "shared/load.hpp"

#include <format>

#include "grounding/ground.hpp"
#include "pddl/reader.hpp"
#include "platform/read_source.hpp"
#include "util/exception.hpp"

namespace plansat::test {
namespace {

template <class Read>
Input read_or_throw(const Read& read) {
    Diagnostics diagnostics;
    try {
        return read(diagnostics);
    } catch (const Exception& error) {
        std::string text = error.what();
        for (const Diagnostic& diagnostic : diagnostics) {
            text += diagnostic.file + ':' + std::to_string(diagnostic.line) + ": " + diagnostic.message +
                    '\n' + diagnostic.excerpt + '\n';
        }
        throw Exception(error.get_kind(), text);
    }
}

}  // namespace

std::filesystem::path get_example_path(const std::string& name) {
    return std::filesystem::path(PLANSAT_SOURCE_DIR) / "examples" / name;
}

Input parse_pddl_input(const std::string& domain, const std::string& problem) {
    return read_or_throw([&](Diagnostics& diagnostics) {
        Input input;
        input.lifted = pddl::read_task({"domain.pddl", domain}, {"problem.pddl", problem}, diagnostics);
        return input;
    });
}

Input load_example_input(const std::string& name) {
    const std::filesystem::path path = get_example_path(name);
    return read_or_throw([&](Diagnostics& diagnostics) {
        const auto load_domain = [&] { return read_source(path.parent_path() / "domain.pddl", diagnostics); };
        return parse_input({read_source(path, diagnostics)}, load_domain, diagnostics);
    });
}

Input make_gripper_input(int ball_count) {
    std::string names;
    std::string init;
    std::string goal;
    for (int i = 0; i < ball_count; ++i) {
        names += std::format(" b{}", i);
        init += std::format(" (at b{} a)", i);
        goal += std::format(" (at b{} z)", i);
    }
    return parse_pddl_input(
        R"((define (domain d) (:types room ball hand)
        (:predicates (in ?r) (at ?b ?r) (free ?h) (has ?h ?b))
        (:action move :parameters (?a ?z - room) :precondition (in ?a) :effect (and (not (in ?a)) (in ?z)))
        (:action pick :parameters (?b - ball ?r - room ?h - hand) :precondition (and (in ?r) (at ?b ?r) (free ?h))
                      :effect (and (has ?h ?b) (not (at ?b ?r)) (not (free ?h))))
        (:action drop :parameters (?b - ball ?r - room ?h - hand) :precondition (and (in ?r) (has ?h ?b))
                      :effect (and (not (has ?h ?b)) (at ?b ?r) (free ?h)))))",
        std::format("(define (problem t) (:domain d) (:objects a z - room l r - hand {} - ball)"
                    "(:init (in a) (free l) (free r) {}) (:goal (and {})))",
                    names, init, goal));
}

Task ground_input(const Input& input) { return input.lifted ? ground(*input.lifted) : input.ground.value(); }

Task make_pddl_task(const std::string& domain, const std::string& problem) {
    return ground_input(parse_pddl_input(domain, problem));
}

Task load_example_task(const std::string& name) { return ground_input(load_example_input(name)); }

}  // namespace plansat::test
