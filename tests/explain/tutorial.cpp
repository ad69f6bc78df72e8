// Runs each `console` block of the docs, and compares what it prints.

#include <fstream>

#include <doctest/doctest.h>

#include "shared/sandbox.hpp"
#include "util/text.hpp"

namespace plansat::test {
namespace {

struct Transcript {
    std::string command;
    std::vector<std::string> output{};
};

std::vector<Transcript> read_transcripts(const std::string& page) {
    std::ifstream in(PLANSAT_SOURCE_DIR "/docs/" + page);
    std::vector<Transcript> transcripts;
    bool is_in_console_block = false;
    for (std::string line; std::getline(in, line);) {
        if (line.starts_with("```")) {
            is_in_console_block = line == "```console";
        } else if (is_in_console_block && line.starts_with("$ ")) {
            transcripts.push_back({line.substr(2)});
        } else if (is_in_console_block) {
            transcripts.back().output.push_back(line);
        }
    }
    return transcripts;
}

/// A line `[...]` of `expected_lines` matches any number of lines.
bool matches_transcript(std::span<const std::string> expected_lines, LineCursor output) {
    if (expected_lines.empty()) return output.done();
    if (expected_lines.front() != "[...]") {
        return !output.done() && output.next() == expected_lines.front() &&
               matches_transcript(expected_lines.subspan(1), output);
    }
    for (; !matches_transcript(expected_lines.subspan(1), output); output.next()) {
        if (output.done()) return false;
    }
    return true;
}

}  // namespace

TEST_CASE("the tutorial and the manual of explain show what their commands print") {
    for (const char* page : {"tutorial.md", "explain.md"}) {
        const Sandbox sandbox;
        sandbox.run("ln -s \"$EXAMPLES\" examples");
        const std::vector<Transcript> transcripts = read_transcripts(page);
        CHECK(transcripts.size() >= 3);
        for (const Transcript& transcript : transcripts) {
            const ProcessResult result = sandbox.run(transcript.command);
            INFO(transcript.command, "\n", result.out, result.err);
            CHECK(result.code == 0);
            CHECK(matches_transcript(transcript.output, LineCursor(result.out)));
        }
    }
}

}  // namespace plansat::test
