#include "platform/file_writer.hpp"

#include <doctest/doctest.h>

#include "shared/sandbox.hpp"
#include "util/exception.hpp"

namespace plansat::test {
namespace {

void write_new_text(const std::filesystem::path& path) {
    FileWriter writer(path);
    writer.write("new");
    writer.commit();
}

}  // namespace

TEST_CASE_FIXTURE(Sandbox, "a file keeps its old bytes until the commit") {
    write("file", "old");
    const std::string large(300'000, 'x');
    FileWriter output(path("file"));
    output.write("a");
    output.write(large);
    output.write("z");
    CHECK(read("file") == "old");
    output.commit();
    CHECK(read("file") == "a" + large + "z");
    CHECK(list(".") == "file tmp");
}

TEST_CASE_FIXTURE(Sandbox, "an output without a commit leaves nothing") {
    FileWriter(path("file")).write(std::string(300'000, 'x'));
    CHECK(list(".") == "tmp");
}

TEST_CASE_FIXTURE(Sandbox, "a replaced file keeps its permissions") {
    write("file", "old");
    permissions(path("file"), std::filesystem::perms::owner_all);
    write_new_text(path("file"));
    CHECK(status(path("file")).permissions() == std::filesystem::perms::owner_all);
}

TEST_CASE_FIXTURE(Sandbox, "a link stays a link, even to a file that does not exist yet") {
    std::filesystem::create_symlink("tmp/target", path("link"));
    CHECK(is_same_path(path("link"), path("tmp/../tmp/target")));
    CHECK_FALSE(is_same_path(path("link"), path("tmp/other")));
    write_new_text(path("link"));
    CHECK(is_symlink(path("link")));
    CHECK(read("tmp/target") == "new");
}

TEST_CASE_FIXTURE(Sandbox, "a path that cannot be written fails before the first byte") {
    CHECK_THROWS_AS(FileWriter(path("missing/file")), Exception);
    CHECK_THROWS_AS(FileWriter(path("tmp")), Exception);
    CHECK_THROWS_AS(FileWriter(path("missing/")), Exception);
}

}  // namespace plansat::test
