// JSON with exact decimal numbers, which the JSON library would round to a double.
#pragma once

#include <string>

#include <nlohmann/json_fwd.hpp>

namespace plansat::cli {

using Json = nlohmann::ordered_json;

/// A value that `format_json` writes as exactly these digits.
Json make_exact_number(const std::string& digits);

/// Indented by two spaces, for a value nested at `depth`. Bytes that are not UTF-8 are replaced.
std::string format_json(const Json& json, std::size_t depth = 0);

}  // namespace plansat::cli
