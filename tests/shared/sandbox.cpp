#include "shared/sandbox.hpp"

#include <fstream>
#include <set>
#include <sstream>
#include <thread>

#include "platform/file_writer.hpp"

namespace plansat::test {

Sandbox::Sandbox() { ensure_directory(path("tmp")); }

ProcessResult Sandbox::run(const std::string& script) const {
    ProcessPool processes;
    const ProcessPool::Handle shell = processes.start(
        {"bash", "-c",
         R"(cd "$1"; export PATH=${2%/*}:$PATH EXAMPLES=$3/examples FAULTS=$3/tests/faults TMPDIR=$PWD/tmp; )" +
             script,
         "bash", path("."), PLANSAT_BINARY, PLANSAT_SOURCE_DIR},
        path("../out"), path("../err"));
    while (true) {
        if (const std::optional<ExitStatus> exit = processes.poll(shell)) {
            return {exit->signal != 0 ? -exit->signal : exit->code, read("../out"), read("../err")};
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

void Sandbox::write(const std::string& name, std::string_view text) const {
    std::ofstream(path(name)) << text;
}

std::string Sandbox::read(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(path(name)).rdbuf();
    return text.str();
}

std::string Sandbox::list(const std::string& subdirectory) const {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(path(subdirectory))) {
        names.insert(entry.path().filename());
    }
    std::string text;
    for (const std::string& name : names) text += (text.empty() ? "" : " ") + name;
    return text;
}

}  // namespace plansat::test
