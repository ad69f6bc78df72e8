#include "cli/command_line.hpp"

// NOLINTNEXTLINE(bugprone-exception-escape): `execute` reports every error, and ends the process
int main(int argc, char** argv) {
    plansat::cli::Invocation invocation = plansat::cli::parse_command_line(argc, argv);
    plansat::cli::Run(std::move(invocation.options)).execute(invocation.command);
}
