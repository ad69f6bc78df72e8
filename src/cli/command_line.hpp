#pragma once

#include "cli/run.hpp"

namespace plansat::cli {

struct Invocation {
    RunOptions options;
    std::function<Report(Run&)> command;
};

/// A wrong command line gives a command that fails, so that it is reported like any other error.
Invocation parse_command_line(int argc, const char* const* argv);

}  // namespace plansat::cli
