#pragma once

#include <cstdint>
#include <memory>
#include <string>

namespace plansat {

/// The text of an input file.
struct Source {
    std::string path;
    std::string text;
};

/// A position in a source, which must outlive it.
struct Position {
    const Source* source = nullptr;
    std::uint32_t offset = 0;
};

/// The stated limits on a task file or a plan.
inline constexpr std::size_t max_source_bytes = std::size_t{256} << 20U;
inline constexpr std::size_t max_nesting = 1000;

/// Turns a file's bytes into UTF-8 text with line feeds and no byte order mark.
Source make_source(std::string path, std::string bytes);

}  // namespace plansat
