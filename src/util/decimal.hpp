// Numbers as files write them, kept exact.
#pragma once

#include <optional>
#include <string_view>

#include "util/cost.hpp"

namespace plansat {

/// digits * 10^-decimals, with the fewest decimals that hold the value.
struct Decimal {
    Cost digits = 0;
    int decimals = 0;
    bool operator==(const Decimal&) const = default;

    /// In units of 10^-`target_decimals`, which is at least `decimals`; nothing if that takes more than 128
    /// bits.
    std::optional<Cost> scale_to(int target_decimals) const;
};

/// Whether the text has a form like `12`, `-0.5`, `.5` or `1e3`.
bool is_number(std::string_view text);

/// Nothing if it is no number, or needs more than 128 bits or 36 decimals.
std::optional<Decimal> parse_decimal(std::string_view text);

}  // namespace plansat
