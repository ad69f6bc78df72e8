#include "platform/compression.hpp"

#include <cassert>
#include <format>
#include <optional>
#include <utility>

#include "platform/codec.hpp"
#include "util/context.hpp"
#include "util/exception.hpp"

namespace plansat {
namespace {

/// The limits are checked once for each block, which xz compresses in a few milliseconds.
constexpr std::size_t codec_block_size = std::size_t{1} << 16U;
constexpr Work work_per_compressed_byte = 20;

std::optional<Compression> detect_compression(std::string_view header) {
    using namespace std::string_view_literals;
    const auto has_magic_number = [&](std::string_view magic_number) {
        // An archive may be truncated within its magic number.
        return !header.empty() && magic_number.starts_with(header.substr(0, magic_number.size()));
    };
    if (has_magic_number("\x1F\x8B"sv)) return Compression::Gzip;
    if (has_magic_number("\xFD\x37zXZ\0"sv)) return Compression::Xz;
    return std::nullopt;
}

}  // namespace

Compressor::Compressor(Compression compression, std::function<void(std::string_view)> write_chunk)
    : codec_(make_codec(compression, Codec::Direction::Compress)),
      write_chunk_(std::move(write_chunk)),
      buffer_(codec_block_size) {}

Compressor::~Compressor() = default;

void Compressor::write(std::string_view bytes) {
    while (!bytes.empty()) {
        std::string_view block = bytes.substr(0, codec_block_size);
        bytes.remove_prefix(block.size());
        check_limits(work_per_compressed_byte * std::ssize(block));
        while (!block.empty()) compress_block(block, false);
    }
}

void Compressor::finish() {
    std::string_view no_input;
    while (!compress_block(no_input, true)) check_limits_now();
}

bool Compressor::compress_block(std::string_view& input, bool is_last_input) {
    std::span<char> output = buffer_;
    const Codec::Result result = codec_->process_block(input, output, is_last_input);
    if (result == Codec::Result::Corrupt) throw Exception(ErrorKind::Internal, "the compressor failed");
    if (output.size() < buffer_.size()) write_chunk_({buffer_.data(), buffer_.size() - output.size()});
    return result == Codec::Result::Complete;
}

DecompressingStream::DecompressingStream(std::istream& source, std::string name)
    : std::istream(this),
      source_(source),
      name_(std::move(name)),
      input_buffer_(codec_block_size),
      output_buffer_(codec_block_size) {
    exceptions(badbit);  // otherwise the stream discards what `underflow` throws
}

DecompressingStream::~DecompressingStream() = default;

void DecompressingStream::verify_archive() {
    if (!codec_ || bad()) return;
    while (!is_archive_complete_) decompress_block();
}

std::streambuf::int_type DecompressingStream::underflow() {
    if (pending_input_.empty()) read_source_block();
    if (!std::exchange(is_format_detected_, true)) {
        if (const std::optional<Compression> compression = detect_compression(pending_input_))
            codec_ = make_codec(*compression, Codec::Direction::Decompress);
    }
    char* const data = codec_ ? output_buffer_.data() : input_buffer_.data();
    const std::size_t size = codec_ ? decompress_block() : std::exchange(pending_input_, {}).size();
    setg(data, data, data + size);
    return size == 0 ? std::char_traits<char>::eof() : std::char_traits<char>::to_int_type(*data);
}

void DecompressingStream::read_source_block() {
    assert(pending_input_.empty());
    if (!source_.good()) return;
    source_.read(input_buffer_.data(), std::ssize(input_buffer_));
    if (source_.bad()) throw Exception(ErrorKind::Input, std::format("{}: the file cannot be read", name_));
    pending_input_ = {input_buffer_.data(), static_cast<std::size_t>(source_.gcount())};
}

std::size_t DecompressingStream::decompress_block() {
    std::span<char> output = output_buffer_;
    while (!is_archive_complete_ && output.size() == output_buffer_.size()) {
        check_limits(codec_block_size);
        if (pending_input_.empty()) read_source_block();
        const bool is_input_exhausted = pending_input_.empty();
        const Codec::Result result = codec_->process_block(pending_input_, output, is_input_exhausted);
        if (result == Codec::Result::Corrupt) {
            throw Exception(ErrorKind::Input,
                            std::format("{}: the archive is corrupt: invalid data or checksum", name_));
        }
        is_archive_complete_ = result == Codec::Result::Complete;
        if (!is_archive_complete_ && is_input_exhausted && output.size() == output_buffer_.size()) {
            throw Exception(ErrorKind::Input,
                            std::format("{}: the archive is truncated: unexpected end of file", name_));
        }
    }
    return output_buffer_.size() - output.size();
}

}  // namespace plansat
