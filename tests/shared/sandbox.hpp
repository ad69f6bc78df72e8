// Runs the real program from a shell, as users do.
#pragma once

#include <string>
#include <string_view>

#include "platform/processes.hpp"

namespace plansat::test {

/// Takes a string, so that a JSON value is searched as text and not for a key.
inline bool contains_text(const std::string& text, std::string_view part) { return text.contains(part); }

struct ProcessResult {
    int code = 0;
    std::string out;
    std::string err;
};

/// An empty directory. In its shell, `plansat` is the program under test, `$EXAMPLES` the examples'
/// directory, and `$TMPDIR` its subdirectory `tmp`.
class Sandbox {
public:
    Sandbox();

    ProcessResult run(const std::string& script) const;
    std::filesystem::path path(const std::string& name) const {
        return directory_.get_path() / "home" / name;
    }
    void write(const std::string& name, std::string_view text) const;
    std::string read(const std::string& name) const;
    /// The names in a subdirectory, sorted, with spaces between them.
    std::string list(const std::string& subdirectory) const;

private:
    TemporaryDirectory directory_;
};

}  // namespace plansat::test
