#include <sstream>

#include "api/fixtures.hpp"
#include "shared/sandbox.hpp"

namespace plansat::test {

TEST_CASE_FIXTURE(Sandbox, "a compressed range of horizons makes the round trip through a real solver") {
    const Problem problem = load_example("missionaries.json");
    const EncodeOptions options{
        .horizon = 1, .format = "icnf", .last_horizon = 9, .horizon_stride = 2, .compression = "xz"};
    std::stringstream formula;
    CHECK(encode(problem, options, [&](std::string_view chunk) { formula << chunk; }).value().query_count ==
          5);
    write("formula.xz", formula.str());
    std::istringstream answer(run("xz -dc formula.xz | cadical").out);
    CHECK(decode(problem, formula, answer).value().horizons.at(0).horizon == 5);
}

TEST_CASE("an invalid range of queries or compression is a usage error") {
    for (const EncodeOptions& options :
         {EncodeOptions{.horizon = 2, .format = "icnf", .last_horizon = 1},
          EncodeOptions{.format = "icnf", .horizon_stride = 0}, EncodeOptions{.horizon_stride = 2},
          EncodeOptions{.compression = "zip"}})
        CHECK(check_options(options).error().kind == ErrorKind::Usage);
}

}  // namespace plansat::test
