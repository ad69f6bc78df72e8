#include "search/state_packer.hpp"

#include <cassert>

#include "analysis/variables.hpp"
#include "util/bitset.hpp"

namespace plansat {

StatePacker::StatePacker(const Task& task) : codes_(task.facts.size()) {
    constexpr std::uint32_t word_bits = std::numeric_limits<Word>::digits;
    const Variables variables = find_variables(task);
    std::vector<std::span<const FactId>> domains;
    for (const VarId variable : variables.get_ids()) domains.push_back(variables.facts[variable]);
    std::ranges::stable_sort(domains, std::greater(),
                             [](std::span<const FactId> facts) { return facts.size(); });

    // Best fit, the widest fields first: `words_by_free_bits[n]` lists the words that have n free bits.
    std::array<std::vector<std::uint32_t>, word_bits + 1> words_by_free_bits;
    words_by_free_bits[word_bits].push_back(0);
    for (const std::span<const FactId> facts : domains) {
        const auto width = static_cast<std::uint32_t>(std::bit_width(facts.size()));
        std::uint32_t free_bits = width;
        while (free_bits < word_bits && words_by_free_bits[free_bits].empty()) ++free_bits;
        if (words_by_free_bits[free_bits].empty())
            words_by_free_bits[free_bits].push_back(static_cast<std::uint32_t>(word_count_++));
        const Field field{words_by_free_bits[free_bits].back(), word_bits - free_bits, (Word{1} << width) - 1,
                          static_cast<std::uint32_t>(facts_.size())};
        words_by_free_bits[free_bits].pop_back();
        words_by_free_bits[free_bits - width].push_back(field.word);
        fields_.push_back(field);
        Word value = 0;
        for (const FactId fact : facts) {
            codes_[fact] = {field.word, ++value << field.shift};
            facts_.push_back(fact);
        }
    }
}

void StatePacker::pack(const State& state, std::span<Word> packed) const {
    assert(packed.size() == word_count_);
    std::ranges::fill(packed, 0);
    state.for_each_true([&](FactId fact) { packed[codes_[fact].word] ^= codes_[fact].bits; });
}

void StatePacker::repack(const State& from, const State& to, std::span<Word> packed) const {
    for (std::size_t i = 0; i < from.get_words().size(); ++i) {
        for_each_bit(from.get_words()[i] ^ to.get_words()[i], i * bits_per_word, [&](std::size_t fact) {
            const Code code = codes_[FactId(fact)];
            packed[code.word] ^= code.bits;
        });
    }
}

void StatePacker::unpack(std::span<const Word> packed, State& state) const {
    std::ranges::fill(state.get_words(), 0);
    for (const Field& field : fields_) {
        const Word value = (packed[field.word] >> field.shift) & field.mask;
        if (value != 0) state.set(make_positive(facts_[field.first_fact + value - 1]));
    }
}

}  // namespace plansat
