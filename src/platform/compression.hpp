// Streaming gzip and xz, through zlib and liblzma.
#pragma once

#include <functional>
#include <istream>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace plansat {

enum class Compression { Gzip, Xz };

class Codec;

/// Compresses at level 1 in constant memory. The output depends only on the input and the library's version.
class Compressor {
public:
    Compressor(Compression compression, std::function<void(std::string_view)> write_chunk);
    Compressor(const Compressor&) = delete;
    Compressor& operator=(const Compressor&) = delete;
    ~Compressor();

    void write(std::string_view bytes);
    /// Writes the buffered data and the trailer of the archive.
    void finish();

private:
    /// Calls the codec once, and returns whether the archive is complete.
    bool compress_block(std::string_view& input, bool is_last_input);

    std::unique_ptr<Codec> codec_;
    std::function<void(std::string_view)> write_chunk_;
    std::vector<char> buffer_;
};

/// Reads `source`, and decompresses it if it starts with the magic number of gzip or xz. It never seeks, and
/// reads nothing before its first use. A read error or an invalid archive throws an input `Exception` that
/// starts with `name`.
class DecompressingStream final : private std::streambuf, public std::istream {
public:
    DecompressingStream(std::istream& source, std::string name);
    DecompressingStream(const DecompressingStream&) = delete;
    DecompressingStream& operator=(const DecompressingStream&) = delete;
    ~DecompressingStream() override;

    /// Decompresses and discards the rest of an archive, whose checksum is at its end. Does nothing for
    /// uncompressed input, before the first read, or after a read has thrown.
    void verify_archive();

private:
    std::streambuf::int_type underflow() override;
    void read_source_block();
    /// Returns the number of bytes in `output_buffer_`, which is 0 only at the end of the archive.
    std::size_t decompress_block();

    std::istream& source_;
    std::string name_;
    std::vector<char> input_buffer_;
    std::vector<char> output_buffer_;
    std::string_view pending_input_;
    std::unique_ptr<Codec> codec_;  ///< null for uncompressed input
    bool is_format_detected_ = false;
    bool is_archive_complete_ = false;
};

}  // namespace plansat
