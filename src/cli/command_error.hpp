// Within a command, an `Error` of the library or of the command line travels as an exception.
#pragma once

#include <expected>
#include <stdexcept>

#include "plansat/error.hpp"

namespace plansat::cli {

struct CommandError : std::runtime_error {
    explicit CommandError(Error cause) : std::runtime_error(cause.message), error(std::move(cause)) {}
    CommandError(ErrorKind kind, const std::string& message)
        : CommandError(Error{kind, message, {{.message = message}}}) {}

    Error error;
};

template <class T>
T get_value_or_throw(std::expected<T, Error> result) {
    if (!result) throw CommandError(std::move(result.error()));
    return *std::move(result);
}

inline void check_usage(bool condition, const std::string& message) {
    if (!condition) throw CommandError(ErrorKind::Usage, message);
}

}  // namespace plansat::cli
