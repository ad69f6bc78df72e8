#include "util/source.hpp"

#include <boost/locale/encoding_utf.hpp>

namespace plansat {
namespace {

/// PowerShell's `>` and Notepad's "Unicode" write UTF-16, and announce it with a byte order mark.
std::string convert_utf16(std::string_view bytes, bool big_endian) {
    std::u16string units(bytes.size() / 2, 0);
    for (std::size_t i = 0; i < units.size(); ++i) {
        const auto high = static_cast<unsigned char>(bytes[2 * i + (big_endian ? 0 : 1)]);
        const auto low = static_cast<unsigned char>(bytes[2 * i + (big_endian ? 1 : 0)]);
        units[i] = static_cast<char16_t>(high * 256 + low);
    }
    return boost::locale::conv::utf_to_utf<char>(units);
}

void normalize_line_endings(std::string& text) {
    std::size_t length = text.find('\r');
    if (length == std::string::npos) return;
    for (std::size_t i = length; i < text.size(); ++i) {
        if (text[i] != '\r' || text[i + 1] != '\n') text[length++] = text[i] == '\r' ? '\n' : text[i];
    }
    text.resize(length);
}

}  // namespace

Source make_source(std::string path, std::string bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        bytes = convert_utf16(bytes, bytes.front() == '\xFE');
    }
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
    normalize_line_endings(bytes);
    return {std::move(path), std::move(bytes)};
}

}  // namespace plansat
