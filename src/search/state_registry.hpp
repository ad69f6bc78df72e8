#pragma once

#include <memory>

#include "search/state_packer.hpp"
#include "search/state_space.hpp"

namespace plansat {

/// Stores each packed state once. Ids count up from 0.
class StateRegistry {
public:
    using PackedState = std::span<const StatePacker::Word>;

    explicit StateRegistry(std::size_t word_count);
    StateRegistry(StateRegistry&&) noexcept;
    StateRegistry& operator=(StateRegistry&&) noexcept;
    ~StateRegistry();

    StateInsertion insert(PackedState state);
    PackedState get_state(StateId id) const;
    std::size_t get_byte_count() const;

private:
    struct Storage;

    /// On the heap, because the hash function points to it.
    std::unique_ptr<Storage> storage_;
};

}  // namespace plansat
