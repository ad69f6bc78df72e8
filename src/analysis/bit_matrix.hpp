#pragma once

#include <cassert>
#include <span>
#include <vector>

#include "util/bitset.hpp"
#include "util/context.hpp"

namespace plansat {

/// A square matrix of bits, whose rows can be combined word by word.
class BitMatrix {
public:
    /// All bits are clear.
    explicit BitMatrix(std::size_t size = 0) : row_word_count_(count_words(size)) {
        check_allocation(size * row_word_count_ * sizeof(BitWord));
        words_.resize(size * row_word_count_);
    }

    static void intersect(std::span<BitWord> row, std::span<const BitWord> mask) {
        assert(row.size() <= mask.size());
        for (std::size_t w = 0; w < row.size(); ++w) row[w] &= mask[w];
    }

    static bool is_subset(std::span<const BitWord> row, std::span<const BitWord> superset) {
        assert(row.size() <= superset.size());
        BitWord extra_bits = 0;
        for (std::size_t w = 0; w < row.size(); ++w) extra_bits |= row[w] & ~superset[w];
        return extra_bits == 0;
    }

    std::size_t get_row_word_count() const { return row_word_count_; }
    std::span<BitWord> get_row(std::size_t i) {
        return {words_.data() + i * row_word_count_, row_word_count_};
    }
    std::span<const BitWord> get_row(std::size_t i) const {
        return {words_.data() + i * row_word_count_, row_word_count_};
    }
    bool test(std::size_t i, std::size_t j) const { return ConstBitSpan(get_row(i)).test(j); }
    /// Sets (`i`, `j`) and (`j`, `i`).
    void set_symmetric(std::size_t i, std::size_t j) {
        BitSpan(get_row(i)).set(j);
        BitSpan(get_row(j)).set(i);
    }
    bool operator==(const BitMatrix&) const = default;

private:
    std::size_t row_word_count_;
    std::vector<BitWord> words_;
};

}  // namespace plansat
