// A JSON tree that, unlike nlohmann's, keeps source offsets, duplicate keys and the original text of numbers.
#pragma once

#include <memory_resource>
#include <span>
#include <string_view>

#include "util/diagnostic_reporter.hpp"

namespace plansat {

struct JsonValue {
    enum class Kind : std::uint8_t { Object, Array, String, Number, Constant };
    Kind kind = Kind::Constant;
    std::uint32_t offset = 0;
    std::string_view text{};
    std::span<const JsonValue> items{};  ///< in an object, alternating keys and values
};

/// The tree lives as long as `arena`. A syntax error is reported, and throws an `Exception`.
JsonValue parse_json(const Source& source, DiagnosticReporter& reporter,
                     std::pmr::monotonic_buffer_resource& arena);

}  // namespace plansat
