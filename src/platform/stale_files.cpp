#include "platform/stale_files.hpp"

#include <algorithm>
#include <format>
#include <fstream>

#include "util/exception.hpp"
#include "util/text.hpp"

namespace plansat {
namespace {

/// Only numbers as this program writes them: `plan.007` belongs to no series.
bool is_series_number(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos &&
           (text.front() != '0' || text.size() == 1);
}

}  // namespace

std::vector<std::filesystem::path> FileSeries::list_existing_files() const {
    const std::string name_prefix = prefix.filename().string();
    std::vector<std::filesystem::path> paths;
    std::error_code error;  // a directory that cannot be listed is reported by the first write
    for (const auto& entry :
         std::filesystem::directory_iterator(prefix.has_parent_path() ? prefix.parent_path() : ".", error)) {
        const std::string name = entry.path().filename().string();
        if (name.size() <= name_prefix.size() + suffix.size() || !name.starts_with(name_prefix) ||
            !name.ends_with(suffix)) {
            continue;
        }
        if (is_series_number(
                name.substr(name_prefix.size(), name.size() - name_prefix.size() - suffix.size())))
            paths.push_back(prefix.parent_path() / name);
    }
    std::ranges::sort(paths);
    for (const std::filesystem::path& path : paths) {
        std::ifstream file;
        if (std::filesystem::is_regular_file(std::filesystem::symlink_status(path, error))) file.open(path);
        if (file.is_open() && has_expected_content(file)) continue;
        throw Exception(
            ErrorKind::Usage,
            std::format("cannot write the series '{}N{}': '{}' is not a regular file that holds {}; "
                        "move it or choose another name",
                        prefix.string(), suffix, path.string(), content_name));
    }
    return paths;
}

void remove_files(const std::vector<std::filesystem::path>& paths) {
    for (const std::filesystem::path& path : paths) {
        std::error_code error;
        std::filesystem::remove(path, error);
        if (error) {
            throw Exception(ErrorKind::Io,
                            std::format("cannot remove '{}': {}", path.string(), error.message()));
        }
    }
}

bool is_plan_text(std::istream& text) {
    bool has_action = false;
    bool has_cost = false;
    bool has_nested_list = false;
    for (std::string buffer; std::getline(text, buffer);) {
        const std::string_view line = trim_whitespace(buffer);
        has_cost = has_cost || line.starts_with("; cost = ");
        if (line.empty() || line.starts_with(';')) continue;
        if (!line.starts_with('(') || !line.ends_with(')')) return false;
        has_action = true;
        has_nested_list = has_nested_list || line.substr(1).contains('(');
    }
    // Names of a ground model may hold parentheses, but so does PDDL or Lisp.
    return has_cost || (has_action && !has_nested_list);
}

}  // namespace plansat
