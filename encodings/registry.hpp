// The registered encodings, and the properties by which other modules distinguish them.
#pragma once

#include <memory>
#include <span>

#include "task/step_semantics.hpp"
#include "task/task.hpp"
#include "util/choices.hpp"

namespace plansat {

class Encoding;

struct EncodingParameters {
    /// The formula has clauses for the task's mutex groups, which make some other clauses redundant.
    bool has_mutex_group_clauses = false;
    bool as_written = false;        ///< only the textbook's families, which are unsound for some tasks
    std::span<const OpId> order{};  ///< every operator once, or empty for the encoding's own order
};

struct EncodingDefinition {
    std::string_view name;
    std::string_view step_description;  ///< a sentence, for `explain`
    StepSemantics semantics = StepSemantics::Forall;
    /// A textbook encoding has a clause for each exclusive pair, and takes no derived clauses.
    bool is_textbook = false;
    /// Whether it implements `EncodingParameters::as_written`.
    bool supports_as_written = false;
    /// Whether it adds clauses for single times, from the layers of the planning graph.
    bool has_layers = false;
    bool keeps_irrelevant_operators = false;
    std::unique_ptr<Encoding> (*make)(const Task&, const EncodingParameters&) = nullptr;
};

#define PLANSAT_ENCODING(name) extern const EncodingDefinition name##_encoding;
#include "encodings/registry.def"
#undef PLANSAT_ENCODING

inline constexpr std::array encoding_choices{
#define PLANSAT_ENCODING(name) Choice<const EncodingDefinition*>{&name##_encoding, #name},
#include "encodings/registry.def"
#undef PLANSAT_ENCODING
};

/// Whether the operators of a step are valid in every order.
inline bool is_order_independent(const EncodingDefinition* encoding) {
    return encoding->semantics == StepSemantics::Sequential || encoding->semantics == StepSemantics::Forall;
}

/// Symmetry breaking needs exact states, and steps that stay valid under a permutation of the operators.
inline bool supports_symmetry_breaking(const EncodingDefinition* encoding) {
    return !encoding->is_textbook && is_order_independent(encoding);
}

}  // namespace plansat
