/// Writing results without losing a file.
#pragma once

#include <expected>
#include <filesystem>
#include <memory>
#include <string_view>

#include "plansat/error.hpp"

namespace plansat {

/// A buffered file that appears at `commit`, whole, or not at all. A replaced file keeps its mode. A symbolic
/// link is followed; a device or a pipe is written in place, and `-` is standard output.
class OutputFile {
public:
    enum class Mode {
        Atomic,
        InPlace,  ///< for a log that is read while it grows
    };

    /// Fails at once if `path` cannot be written.
    PLANSAT_API static std::expected<OutputFile, Error> open(const std::filesystem::path& path,
                                                             Mode mode = Mode::Atomic);

    PLANSAT_API std::expected<void, Error> write(std::string_view bytes);
    PLANSAT_API std::expected<void, Error> flush();
    PLANSAT_API std::expected<void, Error> commit();
    /// Removes what has been written but not committed, as the last copy's destructor does. Any thread may
    /// call it.
    PLANSAT_API void discard();
    /// False while a pipe is full, so that a write would block.
    PLANSAT_API bool is_ready() const;
    /// Removes the file that `commit` would replace, if it is a regular file that holds a plan.
    PLANSAT_API std::expected<void, Error> remove_stale_plan();

private:
    struct Data;

    OutputFile() = default;

    std::shared_ptr<Data> data_;
};

/// The existing files `STEM.N` of an anytime run. An error if one is not a regular file that holds a plan.
PLANSAT_API std::expected<std::vector<std::filesystem::path>, Error> list_plan_series(
    const std::filesystem::path& stem);

/// Whether `path` is `-` or another name of standard output.
PLANSAT_API bool is_standard_output(const std::filesystem::path& path);

/// Whether writing one would replace the other, whether or not it exists yet.
PLANSAT_API bool is_same_file(const std::filesystem::path& first, const std::filesystem::path& second);

}  // namespace plansat
