#include "cli/cli_fixture.hpp"

namespace plansat::test {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 2> archive_programs{
    {{"gzip", "gz"}, {"xz", "xz"}}};

}  // namespace

TEST_CASE_FIXTURE(CliFixture, "gzip and xz decompress each format to the uncompressed file") {
    for (const auto& [program, extension] : archive_programs) {
        for (const std::string_view format : {"cnf", "icnf", "wcnf", "mzn"}) {
            INFO(program, " ", format);
            CHECK(run(std::format("set -eo pipefail; for file in f.{0} f.{0}.{1}; do plansat encode "
                                  "puzzle.json --horizon 40 "
                                  "-o $file; done; {2} -dc f.{0}.{1} | cmp - f.{0}",
                                  format, extension, program))
                      .code == 0);
        }
    }
    expect_error("plansat decode puzzle.json --cnf f.mzn.gz --model /dev/null", 31, "plansat validate");
}

TEST_CASE_FIXTURE(CliFixture, "archives of gzip and xz decode from files and pipes, also concatenated") {
    REQUIRE(run("plansat encode puzzle.json --horizon 0..40 -o f.icnf && cadical f.icnf >answer").code == 10);
    for (const auto& [program, extension] : archive_programs) {
        for (const std::string& command :
             {std::format("{} -k f.icnf; plansat decode puzzle.json --cnf f.icnf.{} --model answer", program,
                          extension),
              std::format("{0} <f.icnf | plansat decode puzzle.json --cnf - --model <({0} <answer)", program),
              std::format("{{ head -c 999 f.icnf | {0}; tail -c +1000 f.icnf | {0}; }} | "
                          "plansat decode puzzle.json --cnf - --model answer",
                          program)}) {
            CHECK(run_json(command, 0).at("length") == 5);
        }
    }
}

TEST_CASE_FIXTURE(CliFixture, "a truncated or corrupt archive is an input error, whatever the answer") {
    write("unsat", "s UNSATISFIABLE\n");
    REQUIRE(run("plansat encode puzzle.json --horizon 40 | cadical >sat").code == 10);
    for (const auto& [program, extension] : archive_programs) {
        REQUIRE(run(std::format("plansat encode puzzle.json --horizon 40 -o f.cnf.{}", extension)).code == 0);
        const std::string archive = read(std::format("f.cnf.{}", extension));
        for (const std::string answer : {"sat", "unsat"}) {
            const std::string decode = "plansat decode puzzle.json --cnf invalid --model " + answer;
            for (const std::size_t offset : {std::size_t{30}, archive.size() / 2, archive.size() - 1}) {
                INFO(program, " at byte ", offset);
                write("invalid", archive.substr(0, offset));
                expect_error(decode, 31, "invalid: the archive is truncated");
                std::string corrupt = archive;
                corrupt[offset] = static_cast<char>(~corrupt[offset]);
                write("invalid", corrupt);
                expect_error(decode, 31, "invalid: the archive is ");
            }
            write("invalid", archive + "trailing text after the archive");
            expect_error(decode, 31, "invalid: the archive is corrupt");
        }
        expect_error(
            std::format("{} <unsat | head -c -1 | plansat decode puzzle.json --cnf f.cnf.{} --model -",
                        program, extension),
            31, "standard input: the archive is truncated");
    }
}

}  // namespace plansat::test
