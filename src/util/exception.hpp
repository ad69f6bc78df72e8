// Below the public interface, errors travel as exceptions. `api/call.hpp` turns them into an `Error`.
#pragma once

#include <stdexcept>
#include <string>

#include "plansat/error.hpp"

namespace plansat {

/// An empty message means that the diagnostics already say what is wrong.
class Exception : public std::runtime_error {
public:
    Exception(ErrorKind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}
    ErrorKind get_kind() const { return kind_; }

private:
    ErrorKind kind_;
};

}  // namespace plansat
