#pragma once

#include "task/task.hpp"

namespace plansat {

/// Packs the basic facts of a reachable state into few bytes: one bit field for each SAS+ variable.
class StatePacker {
public:
    using Word = std::uint32_t;

    explicit StatePacker(const Task& task);

    std::size_t get_word_count() const { return word_count_; }
    void pack(const State& state, std::span<Word> packed) const;
    /// Turns the packed form of `from` into that of `to`, in time that depends on their difference.
    void repack(const State& from, const State& to, std::span<Word> packed) const;
    /// Leaves derived facts false.
    void unpack(std::span<const Word> packed, State& state) const;
    std::size_t get_field_count() const { return fields_.size(); }

private:
    /// What a true fact adds to the packed state. The value 0 of a field says that no fact of it is true.
    struct Code {
        std::uint32_t word = 0;
        Word bits = 0;
    };
    struct Field {
        std::uint32_t word = 0;
        std::uint32_t shift = 0;
        Word mask = 0;
        std::uint32_t first_fact = 0;
    };

    IdVector<FactId, Code> codes_;
    std::vector<Field> fields_;
    std::vector<FactId> facts_;
    std::size_t word_count_ = 1;
};

}  // namespace plansat
