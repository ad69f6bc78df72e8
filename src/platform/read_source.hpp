#pragma once

#include <filesystem>

#include "plansat/error.hpp"
#include "util/source.hpp"

namespace plansat {

/// Reads a file or a pipe, or standard input for `-`. If it cannot, it says why and throws an `Exception`.
Source read_source(const std::filesystem::path& path, Diagnostics& diagnostics);

}  // namespace plansat
