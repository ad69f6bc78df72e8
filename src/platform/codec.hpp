// One interface to the streaming calls of zlib and liblzma.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "platform/compression.hpp"

namespace plansat {

class Codec {
public:
    enum class Direction { Compress, Decompress };
    enum class Result { InProgress, Complete, Corrupt };

    Codec() = default;
    Codec(const Codec&) = delete;
    Codec& operator=(const Codec&) = delete;
    virtual ~Codec() = default;

    /// Removes the consumed bytes from the front of `input`, and the filled bytes from the front of `output`.
    /// Both must be smaller than 2^32 bytes. `is_last_input` says that no input follows this one.
    /// Concatenated archives decompress as one.
    virtual Result process_block(std::string_view& input, std::span<char>& output, bool is_last_input) = 0;
};

std::unique_ptr<Codec> make_codec(Compression compression, Codec::Direction direction);

}  // namespace plansat
