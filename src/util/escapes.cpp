#include "util/escapes.hpp"

#include <charconv>
#include <format>

namespace plansat {

std::string escape_bytes(std::string_view bytes) {
    std::string text;
    for (const char c : bytes) text += std::format("\\x{:02x}", static_cast<unsigned char>(c));
    return text;
}

std::string unescape_name(std::string_view text) {
    std::string name;
    while (!text.empty()) {
        unsigned char byte = 0;
        const bool escaped =
            text.size() >= 4 && text.starts_with("\\x") &&
            std::from_chars(text.data() + 2, text.data() + 4, byte, 16).ptr == text.data() + 4;
        name += escaped ? static_cast<char>(byte) : text.front();
        text.remove_prefix(escaped ? 4 : 1);
    }
    return name;
}

}  // namespace plansat
