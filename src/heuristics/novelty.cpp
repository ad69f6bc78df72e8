#include "heuristics/novelty.hpp"

#include "util/bitset.hpp"

namespace plansat {
namespace {

/// Past this, comparing the pairs of one state takes longer than it saves.
constexpr std::size_t max_pair_words = 40'000;

}  // namespace

NoveltyTable::NoveltyTable(const Task& task, std::size_t max_pair_bytes)
    : fact_count_(task.facts.size()),
      max_pair_bytes_(max_pair_bytes),
      rows_(task.initial.get_words().size()) {
    std::size_t true_fact_count = 0;
    task.initial.for_each_true([&](FactId) { ++true_fact_count; });
    if (true_fact_count * task.initial.get_words().size() > max_pair_words) max_pair_bytes_ = 0;
}

NoveltyTable::Partition& NoveltyTable::get_partition(PartitionKey key) {
    Partition& partition_data = partitions_[key];
    if (!partition_data.seen.is_valid()) {
        partition_data.seen = rows_.add();
        if (get_byte_count() < max_pair_bytes_) partition_data.seen_with.resize(fact_count_);
        partition_bytes_ += sizeof(Partition) + partition_data.seen_with.size() * sizeof(RowId);
    }
    return partition_data;
}

bool NoveltyTable::record_pairs(Partition& partition, FactId fact, const State& state,
                                bool update_both_rows) {
    const auto get_pair_row = [&](FactId row_fact) {
        if (!partition.seen_with[row_fact].is_valid()) partition.seen_with[row_fact] = rows_.add();
        return rows_.get_row(partition.seen_with[row_fact]);
    };
    const std::span<BitWord> row = get_pair_row(fact);
    const std::span<const BitWord> words = state.get_words();
    BitWord new_pairs = 0;
    for (std::size_t i = 0; i < words.size(); ++i) new_pairs |= words[i] & ~row[i];
    if (new_pairs == 0) return false;
    for (std::size_t i = 0; i < words.size(); ++i) {
        for_each_bit(
            update_both_rows ? words[i] & ~row[i] : 0, i * bits_per_word,
            [&](std::size_t other_fact) { BitSpan(get_pair_row(FactId(other_fact))).set(fact.index()); });
        row[i] |= words[i];
    }
    return true;
}

int NoveltyTable::record_state(PartitionKey key, const State& state, const State* recorded_state,
                               Work& work) {
    Partition& table = get_partition(key);
    const std::span<const BitWord> words = state.get_words();
    const std::span<BitWord> seen = rows_.get_row(table.seen);
    BitWord new_facts = 0;
    for (std::size_t i = 0; i < words.size(); ++i) {
        new_facts |= words[i] & ~seen[i];
        seen[i] |= words[i];
    }
    bool has_new_pair = false;
    std::size_t row_count = 2;
    if (!table.seen_with.empty() && get_byte_count() < 2 * max_pair_bytes_) {
        for (std::size_t i = 0; i < words.size(); ++i) {
            for_each_bit(recorded_state != nullptr ? words[i] & ~recorded_state->get_words()[i] : words[i],
                         i * bits_per_word, [&](std::size_t fact) {
                             has_new_pair =
                                 record_pairs(table, FactId(fact), state, recorded_state != nullptr) ||
                                 has_new_pair;
                             ++row_count;
                         });
        }
    }
    work += static_cast<Work>(row_count * (8 + words.size() / 2));
    if (new_facts != 0) return 1;
    return has_new_pair ? 2 : not_novel;
}

}  // namespace plansat
