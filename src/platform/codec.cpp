#include "platform/codec.hpp"

#include <format>
#include <new>

#include <lzma.h>
#define ZLIB_CONST
#include <zlib.h>

#include "util/exception.hpp"

namespace plansat {
namespace {

/// Compression dominates the time of an export even at this level.
constexpr int compression_level = 1;

/// `z_stream` and `lzma_stream` name their buffers alike. Returns the status of `call`.
template <class Stream, class Call>
auto call_with_buffers(Stream& stream, std::string_view& input, std::span<char>& output, const Call& call) {
    stream.next_in = reinterpret_cast<const unsigned char*>(input.data());
    stream.avail_in = static_cast<unsigned>(input.size());
    stream.next_out = reinterpret_cast<unsigned char*>(output.data());
    stream.avail_out = static_cast<unsigned>(output.size());
    const auto status = call();
    input.remove_prefix(input.size() - stream.avail_in);
    output = output.last(stream.avail_out);
    return status;
}

class GzipCodec final : public Codec {
public:
    explicit GzipCodec(Direction direction) : is_compressing_(direction == Direction::Compress) {
        constexpr int window_bits = MAX_WBITS + 16;  // 16 selects the gzip container
        constexpr int default_memory_level = 8;
        convert_status(is_compressing_ ? deflateInit2(&stream_, compression_level, Z_DEFLATED, window_bits,
                                                      default_memory_level, Z_DEFAULT_STRATEGY)
                                       : inflateInit2(&stream_, window_bits));
    }
    ~GzipCodec() override { is_compressing_ ? deflateEnd(&stream_) : inflateEnd(&stream_); }

    Result process_block(std::string_view& input, std::span<char>& output, bool is_last_input) override {
        // A gzip file is a sequence of members, and `inflate` stops after each.
        if (is_member_complete_ && !input.empty()) inflateReset(&stream_);
        const Result result = convert_status(call_with_buffers(stream_, input, output, [&] {
            return is_compressing_ ? deflate(&stream_, is_last_input ? Z_FINISH : Z_NO_FLUSH)
                                   : inflate(&stream_, Z_NO_FLUSH);
        }));
        is_member_complete_ = result == Result::Complete;
        return is_member_complete_ && !(is_last_input && input.empty()) ? Result::InProgress : result;
    }

private:
    static Result convert_status(int status) {
        switch (status) {
            case Z_OK:
            case Z_BUF_ERROR: return Result::InProgress;
            case Z_STREAM_END: return Result::Complete;
            case Z_DATA_ERROR:
            case Z_NEED_DICT: return Result::Corrupt;
            case Z_MEM_ERROR: throw std::bad_alloc();
            default: throw Exception(ErrorKind::Internal, std::format("zlib failed with status {}", status));
        }
    }

    z_stream stream_{};
    bool is_compressing_;
    bool is_member_complete_ = false;
};

class XzCodec final : public Codec {
public:
    explicit XzCodec(Direction direction) {
        convert_status(direction == Direction::Compress
                           ? lzma_easy_encoder(&stream_, compression_level, LZMA_CHECK_CRC64)
                           : lzma_stream_decoder(&stream_, UINT64_MAX, LZMA_CONCATENATED));
    }
    ~XzCodec() override { lzma_end(&stream_); }

    Result process_block(std::string_view& input, std::span<char>& output, bool is_last_input) override {
        return convert_status(call_with_buffers(stream_, input, output, [&] {
            return lzma_code(&stream_, is_last_input ? LZMA_FINISH : LZMA_RUN);
        }));
    }

private:
    static Result convert_status(lzma_ret status) {
        switch (status) {
            case LZMA_OK:
            case LZMA_BUF_ERROR: return Result::InProgress;
            case LZMA_STREAM_END: return Result::Complete;
            case LZMA_DATA_ERROR:
            case LZMA_FORMAT_ERROR:
            case LZMA_OPTIONS_ERROR: return Result::Corrupt;
            case LZMA_MEM_ERROR: throw std::bad_alloc();
            default:
                throw Exception(ErrorKind::Internal,
                                std::format("liblzma failed with status {}", static_cast<int>(status)));
        }
    }

    lzma_stream stream_{};
};

}  // namespace

std::unique_ptr<Codec> make_codec(Compression compression, Codec::Direction direction) {
    if (compression == Compression::Gzip) return std::make_unique<GzipCodec>(direction);
    return std::make_unique<XzCodec>(direction);
}

}  // namespace plansat
