// `\xHH` escapes, for names in line-based file formats.
#pragma once

#include <string>
#include <string_view>

namespace plansat {

/// Each byte as `\xHH`.
std::string escape_bytes(std::string_view bytes);

/// Replaces each `\xHH` by its byte.
std::string unescape_name(std::string_view text);

}  // namespace plansat
