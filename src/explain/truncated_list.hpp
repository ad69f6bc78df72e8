#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace plansat::explanation {

/// A prefix of a list, and the length of the whole list.
template <class T>
struct TruncatedList {
    std::vector<T> items{};
    std::size_t count = 0;

    void add(T item, std::size_t limit) {
        if (++count <= limit) items.push_back(std::move(item));
    }
};

}  // namespace plansat::explanation
