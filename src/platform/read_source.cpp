#include "platform/read_source.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "util/context.hpp"
#include "util/diagnostic_reporter.hpp"

namespace plansat {
namespace {

constexpr std::size_t pipe_chunk_bytes = std::size_t{1} << 16U;

}  // namespace

Source read_source(const std::filesystem::path& path, Diagnostics& diagnostics) {
    const auto throw_read_error = [&] {
        const std::string cause = std::generic_category().message(errno);
        throw_file_error(path.string(), "cannot read the file: " + cause, diagnostics);
    };
    const auto close = [](std::FILE* file) { std::fclose(file); };
    const std::unique_ptr<std::FILE, decltype(close)> owned_file(
        path == "-" ? nullptr : std::fopen(path.c_str(), "rbe"), close);
    std::FILE* const file = path == "-" ? stdin : owned_file.get();
    if (file == nullptr) throw_read_error();

    std::error_code size_error;
    const std::uintmax_t size = std::filesystem::file_size(path, size_error);
    if (!size_error) check_source_size(path.string(), size, diagnostics);
    std::string bytes;
    for (std::size_t chunk_bytes = size_error ? pipe_chunk_bytes : size + 1; std::feof(file) == 0;
         chunk_bytes = pipe_chunk_bytes) {
        const std::size_t old_size = bytes.size();
        check_limits_now(chunk_bytes);
        bytes.resize(old_size + chunk_bytes);
        bytes.resize(old_size + std::fread(bytes.data() + old_size, 1, chunk_bytes, file));
        if (std::ferror(file) != 0) throw_read_error();
        check_source_size(path.string(), bytes.size(), diagnostics);
    }
    return make_source(path.string(), std::move(bytes));
}

}  // namespace plansat
