// The one bitset. `Bitset` owns its words, and `BitSpan` views a row of a matrix or of an arena. Word-level
// access is public, because h^2, novelty and state packing combine whole words.
#pragma once

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstdint>
#include <span>
#include <vector>

namespace plansat {

using BitWord = std::uint64_t;
inline constexpr std::size_t bits_per_word = 64;

constexpr std::size_t count_words(std::size_t bit_count) {
    return (bit_count + bits_per_word - 1) / bits_per_word;
}

/// Visits the index of each set bit of `word`, plus `offset`.
template <class Visit>
void for_each_bit(BitWord word, std::size_t offset, const Visit& visit) {
    for (; word != 0; word &= word - 1) visit(offset + static_cast<std::size_t>(std::countr_zero(word)));
}

template <class Visit>
void for_each_bit(std::span<const BitWord> words, const Visit& visit) {
    for (std::size_t i = 0; i < words.size(); ++i) for_each_bit(words[i], i * bits_per_word, visit);
}

template <class Words>
class BasicBitset {
public:
    BasicBitset() = default;
    /// All bits are clear.
    explicit BasicBitset(std::size_t bit_count)
        requires std::same_as<Words, std::vector<BitWord>>
        : words_(count_words(bit_count)) {}
    explicit BasicBitset(Words words) : words_(std::move(words)) {}

    bool test(std::size_t index) const {
        assert(index / bits_per_word < words_.size());
        return ((words_[index / bits_per_word] >> (index % bits_per_word)) & 1U) != 0;
    }
    void set(std::size_t index, bool value = true) {
        assert(index / bits_per_word < words_.size());
        const BitWord mask = BitWord{1} << (index % bits_per_word);
        BitWord& word = words_[index / bits_per_word];
        word = value ? word | mask : word & ~mask;
    }
    void reset(std::size_t index) { set(index, false); }
    void reset() { std::ranges::fill(words_, 0); }

    std::size_t count() const {
        std::size_t total = 0;
        for (const BitWord word : words_) total += static_cast<std::size_t>(std::popcount(word));
        return total;
    }
    template <class Visit>
    void for_each_bit(const Visit& visit) const {
        plansat::for_each_bit(get_words(), visit);
    }

    std::span<const BitWord> get_words() const { return words_; }
    auto get_words() { return std::span(words_); }
    bool operator==(const BasicBitset& other) const { return std::ranges::equal(words_, other.words_); }
    auto operator<=>(const BasicBitset& other) const {
        return std::lexicographical_compare_three_way(words_.begin(), words_.end(), other.words_.begin(),
                                                      other.words_.end());
    }

private:
    Words words_;
};

using Bitset = BasicBitset<std::vector<BitWord>>;
using BitSpan = BasicBitset<std::span<BitWord>>;
using ConstBitSpan = BasicBitset<std::span<const BitWord>>;

}  // namespace plansat
