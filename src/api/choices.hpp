// From the name in an option to its value.
#pragma once

#include <format>

#include "api/call.hpp"
#include "encodings/registry.hpp"
#include "heuristics/registry.hpp"
#include "platform/compression.hpp"
#include "util/choices.hpp"
#include "util/exception.hpp"
#include "util/text.hpp"

namespace plansat {

enum class FormulaFormat { Dimacs, Icnf, Wcnf, MiniZinc };
inline constexpr std::array<Choice<FormulaFormat>, 4> formula_format_choices{{
    {FormulaFormat::Dimacs, "dimacs"},
    {FormulaFormat::Icnf, "icnf"},
    {FormulaFormat::Wcnf, "wcnf"},
    {FormulaFormat::MiniZinc, "minizinc"},
}};

inline constexpr std::array<Choice<Compression>, 2> compression_choices{{
    {Compression::Gzip, "gzip"},
    {Compression::Xz, "xz"},
}};

enum class TaskFormat { Sas, Json };
inline constexpr std::array<Choice<TaskFormat>, 2> task_format_choices{{
    {TaskFormat::Sas, "sas"},
    {TaskFormat::Json, "json"},
}};

inline void check_as_written(bool as_written, const EncodingDefinition* encoding) {
    check_usage(!as_written || encoding->supports_as_written,
                "--as-written contradicts this --encoding: the textbook's families are those of psc");
}

template <class Choices>
std::vector<std::string> list_names(const Choices& choices) {
    std::vector<std::string> names;
    names.reserve(choices.size());
    for (const auto& choice : choices) names.emplace_back(choice.name);
    return names;
}

/// Throws a usage error that names `option` unless `name` is one of the `choices`.
template <class Choices>
auto parse_choice(std::string_view option, const Choices& choices, const std::string& name) {
    for (const auto& choice : choices) {
        if (choice.name == name) return choice.value;
    }
    throw Exception(ErrorKind::Usage, std::format("{}: expected one of {}, got '{}'", option,
                                                  join(list_names(choices), "|"), name));
}

template <class Choices>
auto parse_choice(std::string_view option, const Choices& choices, const std::optional<std::string>& name) {
    return name.transform([&](const std::string& given) { return parse_choice(option, choices, given); });
}

}  // namespace plansat
