#include "cli/output_format.hpp"

#include <array>

#include "cli/command_error.hpp"
#include "cli/text.hpp"

namespace plansat::cli {
namespace {

constexpr auto known_extensions = std::to_array<std::string_view>(
    {".pddl", ".hddl", ".plan", ".sas",  ".json", ".cnf",  ".icnf", ".wcnf", ".dimacs", ".drat", ".opb",
     ".mzn",  ".dzn",  ".fzn",  ".smt2", ".lp",   ".dot",  ".html", ".xml",  ".yaml",   ".yml",  ".csv",
     ".pdf",  ".gz",   ".xz",   ".bz2",  ".zst",  ".lzma", ".lz4",  ".zip",  ".7z",     ".tar",  ".tgz"});

}  // namespace

std::string select_output_format(const std::filesystem::path& path, const std::optional<std::string>& format,
                                 std::span<const FormatExtension> formats, bool is_compressed) {
    const std::string extension = to_lower_case((is_compressed ? path.stem() : path).extension().string());
    const auto implied = std::ranges::find(formats, extension, &FormatExtension::extension);
    if (implied != formats.end()) {
        check_usage(!format || format == implied->format,
                    std::format("-o {}: the extension {} contradicts --format {}", path.string(), extension,
                                format.value_or("")));
        return std::string(implied->format);
    }
    std::vector<std::string> extensions;
    for (const FormatExtension& entry : formats) extensions.emplace_back(entry.extension);
    check_usage(!std::ranges::contains(known_extensions, extension),
                std::format("-o {}: this command does not write {} files; use the extension {}",
                            path.string(), extension, join_words(extensions, " or ")));
    return format.value_or(std::string(formats.front().format));
}

std::optional<std::string> select_compression(const std::filesystem::path& path) {
    const std::string extension = to_lower_case(path.extension().string());
    if (extension == ".gz") return "gzip";
    if (extension == ".xz") return "xz";
    return std::nullopt;
}

}  // namespace plansat::cli
