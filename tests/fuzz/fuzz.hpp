// A reader may reject its input with an `Exception`. Any other exception, crash or sanitizer report is a bug.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <string>

#include "plansat/error.hpp"
#include "util/exception.hpp"
#include "util/text.hpp"

/// Each target defines this.
void read_fuzzed(const std::string& bytes, plansat::Diagnostics& diagnostics);

// NOLINTNEXTLINE(readability-identifier-naming,misc-definitions-in-headers): libFuzzer's entry point
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    plansat::Diagnostics diagnostics;
    try {
        read_fuzzed(std::string(data, data + size), diagnostics);
    } catch (const plansat::Exception& error) {
        const bool is_explained = *error.what() != '\0' || !diagnostics.empty();
        if (!is_explained || error.get_kind() == plansat::ErrorKind::Internal) std::abort();
    }
    for (const plansat::Diagnostic& diagnostic : diagnostics) {
        if (!plansat::is_utf8(diagnostic.message) || !plansat::is_utf8(diagnostic.excerpt)) std::abort();
    }
    return 0;
}
