// Seeded choices that are the same with every standard library.
#pragma once

#include <cassert>
#include <cstdint>
#include <random>
#include <utility>
#include <vector>

namespace plansat {

class RandomNumberGenerator {
public:
    explicit RandomNumberGenerator(std::uint32_t seed) : engine_(seed), is_shuffling_(seed != 0) {}

    std::uint32_t draw_word() { return static_cast<std::uint32_t>(engine_()); }
    std::size_t draw_index(std::size_t count) {
        assert(count > 0);
        return engine_() % count;
    }
    template <class List>
    const auto& draw_element(const List& list) {
        return list[draw_index(list.size())];
    }

    /// The seed 0 keeps the order.
    template <class T>
    void shuffle(std::vector<T>& values) {
        for (std::size_t i = values.size(); is_shuffling_ && i > 1; --i)
            std::swap(values[i - 1], values[draw_index(i)]);
    }

private:
    std::mt19937 engine_;
    bool is_shuffling_;
};

}  // namespace plansat
