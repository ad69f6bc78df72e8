#pragma once

#include <cstdint>

#include "util/ids.hpp"

namespace plansat {

/// One flag for each id. Bytes are faster to access than bits.
template <class I>
using Flags = IdVector<I, std::uint8_t>;

}  // namespace plansat
