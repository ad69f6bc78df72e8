// The commands, one file each. Their arguments are the library's options, and the files to read and write.
#pragma once

#include "cli/run.hpp"

namespace plansat::cli {

struct SolveArguments {
    SolveOptions options;
    std::optional<std::filesystem::path> plan_file;
};
Report run_solve(Run& run, const SolveArguments& arguments);

struct EncodeArguments {
    EncodeOptions options;
    HorizonRange horizons;
    std::filesystem::path output = "-";
    std::optional<std::string> format;
};
Report run_encode(Run& run, const EncodeArguments& arguments);

struct DecodeArguments {
    std::filesystem::path cnf_file;
    std::filesystem::path model_file;
    std::optional<std::filesystem::path> plan_file;
};
Report run_decode(Run& run, const DecodeArguments& arguments);

struct ValidateArguments {
    ValidateOptions options;
    std::filesystem::path plan_file;
};
Report run_validate(Run& run, const ValidateArguments& arguments);

struct CheckArguments {
    bool strict = false;
};
Report run_check(Run& run, const CheckArguments& arguments);

struct TranslateArguments {
    std::filesystem::path output = "-";
    std::optional<std::string> format;
};
Report run_translate(Run& run, const TranslateArguments& arguments);

struct ExplainArguments {
    ExplainOptions options;
    std::optional<std::filesystem::path> html_file;
};
Report run_explain(Run& run, const ExplainArguments& arguments);

Report run_compare(Run& run);

}  // namespace plansat::cli
