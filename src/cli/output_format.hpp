#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>

namespace plansat::cli {

struct FormatExtension {
    std::string_view format;
    std::string_view extension;
};

/// The format that `--format` names, or else the extension of `path`, or else the first of `formats`. Throws
/// if the extension would tell other programs to expect another format; a neutral one, such as `.tmp`, is
/// accepted. If `is_compressed`, the extension is the one before the last.
std::string select_output_format(const std::filesystem::path& path, const std::optional<std::string>& format,
                                 std::span<const FormatExtension> formats, bool is_compressed = false);

/// The value of `EncodeOptions::compression` that the last extension of `path` selects.
std::optional<std::string> select_compression(const std::filesystem::path& path);

}  // namespace plansat::cli
