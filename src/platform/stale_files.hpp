// The results of an earlier run, which must not be mistaken for those of this one.
#pragma once

#include <filesystem>
#include <functional>
#include <istream>
#include <vector>

namespace plansat {

/// A series of files named `prefix`, a number and `suffix`.
struct FileSeries {
    std::filesystem::path prefix;
    std::string suffix;
    std::string content_name;  ///< such as "a plan", for error messages
    std::function<bool(std::istream&)> has_expected_content;

    /// The members that exist, in any numbering. Throws a usage error if one of them is not a regular file
    /// with the expected content, since it may be neither removed nor replaced.
    std::vector<std::filesystem::path> list_existing_files() const;
};

/// Throws if a file exists and cannot be removed.
void remove_files(const std::vector<std::filesystem::path>& paths);

/// Whether the text is an IPC plan file: actions in parentheses and comments, one on each line.
bool is_plan_text(std::istream& text);

}  // namespace plansat
