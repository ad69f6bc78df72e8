#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "util/cleanup.hpp"

namespace plansat {

/// A buffered stream of bytes. A file appears at `commit`, whole, or not at all. A symbolic link is
/// followed; a device or a pipe is written in place. Every error throws an `Exception` that names the file.
class FileWriter {
public:
    enum class Mode {
        Atomic,
        InPlace,  ///< written in place, for a log that is read while it grows
    };

    /// `-` is standard output. Throws at once if `path` cannot be written.
    explicit FileWriter(const std::filesystem::path& path = "-", Mode mode = Mode::Atomic);
    FileWriter(const FileWriter&) = delete;
    FileWriter& operator=(const FileWriter&) = delete;
    ~FileWriter();

    void write(std::string_view bytes);
    /// For writers that take a function.
    std::function<void(std::string_view)> get_sink() {
        return [this](std::string_view bytes) { write(bytes); };
    }
    void flush();
    /// Ends the output.
    void commit();

    /// The regular file that `commit` would replace or create; empty for a device or a pipe.
    const std::filesystem::path& get_target() const { return target_; }
    /// False while a pipe is full.
    bool is_ready() const;

private:
    void open_temporary_file();
    void close_file();
    void write_unbuffered(std::string_view bytes);
    [[noreturn]] void throw_write_error() const;

    std::string name_;
    std::filesystem::path target_;  ///< empty when writing in place
    std::filesystem::path temporary_path_;
    std::optional<CleanupGuard> cleanup_guard_;
    int descriptor_ = -1;
    bool is_committed_ = false;
    std::string buffer_;
};

/// Creates a directory and its ancestors, where they are missing.
void ensure_directory(const std::filesystem::path& path);

/// Whether `path` is `-` or another name of standard output.
bool is_standard_output_path(const std::filesystem::path& path);

/// Whether writing one would replace the other, whether or not it exists yet.
bool is_same_path(const std::filesystem::path& first, const std::filesystem::path& second);

/// Throws if writing `output` would replace `input`.
void check_not_input_file(const std::filesystem::path& output, const std::filesystem::path& input);

}  // namespace plansat
