#pragma once

#include <optional>
#include <set>
#include <string>

#include "cnf/clause_sink.hpp"
#include "encodings/registry.hpp"
#include "util/work.hpp"

namespace plansat::explanation {

enum class Section { Model, Variables, Constraints, Sizes, Graph, Sas, Relaxation, Verdict };
inline constexpr std::array<Choice<Section>, 8> section_choices{{
    {Section::Model, "model"},
    {Section::Variables, "variables"},
    {Section::Constraints, "constraints"},
    {Section::Sizes, "sizes"},
    {Section::Graph, "graph"},
    {Section::Sas, "sas"},
    {Section::Relaxation, "relaxation"},
    {Section::Verdict, "verdict"},
}};

/// Selects the constraints to list.
struct Filter {
    std::optional<Family> family{};
    std::optional<int> step{};          ///< the earliest time that a constraint mentions
    std::optional<std::string> name{};  ///< a part of a variable's name, in any letter case

    bool is_set() const { return family || step || name; }
};

struct Options {
    /// Enough for the course's tasks many times over. On hard formulas it takes about a second.
    static constexpr Work default_work_limit = 300 * work_per_millisecond;

    const EncodingDefinition* encoding = &psc_encoding;
    std::optional<int> horizon{};  ///< without one, the first that has a plan
    std::optional<Family> drop{};
    bool as_written = false;
    Filter filter{};
    std::set<Section> sections{};  ///< empty for all
    std::size_t limit = 14;        ///< the lines of one list; the course's operators all fit
    /// The solver's work limit for the horizon search, and again for deciding the horizon.
    Work work_limit = default_work_limit;

    bool shows_section(Section section) const { return sections.empty() || sections.contains(section); }
    /// Whether the formula may have models that are not plans.
    bool is_weakened() const { return drop || as_written; }
};

}  // namespace plansat::explanation
