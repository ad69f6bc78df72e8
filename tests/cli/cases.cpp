// Each directory of tests/cases stands for a kind of file, and its `expect` holds the right result.
#include <format>
#include <fstream>
#include <sstream>

#include <doctest/doctest.h>

#include "shared/sandbox.hpp"

namespace plansat::test {
namespace {

bool has_line_with(const std::string& text, const std::string& first, const std::string& second) {
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        if (line.find(second, line.find(first)) != std::string::npos) return true;
    }
    return false;
}

void check_expectation(const std::filesystem::path& directory, const std::string& expectation) {
    std::string kind;
    std::string first;
    std::string second;
    std::istringstream(expectation) >> kind >> first >> second;
    if (kind == "#" || kind == "needs") return;
    const Sandbox sandbox;
    const auto solve = [&](std::string_view options) {
        return sandbox.run(
            std::format("cd '{}' && plansat solve domain.pddl problem.pddl {}", directory.string(), options));
    };
    const ProcessResult result = solve("--optimal");
    INFO(directory.string(), ": ", expectation, "\n", result.out, result.err);
    if (kind == "cost") {
        CHECK(result.code == 0);
        CHECK(has_line_with(result.out, "; cost", std::format("= {} (", first)));
        CHECK(solve("--engine sat").code == 0);
    } else if (kind == "unsolvable") {
        CHECK(result.code == 11);
    } else if (kind == "error") {
        CHECK(result.code == 31);
        CHECK(has_line_with(result.err, first + ':', second));
    } else if (kind == "unsupported") {
        CHECK(result.code == 34);
        CHECK(has_line_with(result.err, "error:", first));
    } else {
        CHECK(kind == "warning");
        CHECK(has_line_with(result.err, "warning:", first));
    }
}

TEST_CASE("PDDL as people write it gives the expected result") {
    int expectations = 0;
    for (const auto& entry : std::filesystem::directory_iterator(PLANSAT_SOURCE_DIR "/tests/cases")) {
        std::ifstream expect(entry.path() / "expect");
        for (std::string line; std::getline(expect, line); ++expectations)
            check_expectation(entry.path(), line);
    }
    CHECK(expectations >= 30);
}

}  // namespace
}  // namespace plansat::test
