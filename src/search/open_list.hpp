#pragma once

#include <cassert>
#include <deque>
#include <map>

#include "util/cost.hpp"

namespace plansat {

/// An exact key, compared lexicographically.
using CostKey = std::pair<Cost, Cost>;

/// A bucket priority queue: the lowest key first, and FIFO among equal keys.
template <class Key, class T>
class OpenList {
public:
    bool empty() const { return buckets_.empty(); }
    void push(const Key& key, T value) { buckets_[key].push_back(value); }

    const Key& get_min_key() const {
        assert(!empty());
        return buckets_.begin()->first;
    }
    T& top() {
        assert(!empty());
        return buckets_.begin()->second.front();
    }

    T pop() {
        const T value = top();
        buckets_.begin()->second.pop_front();
        if (buckets_.begin()->second.empty()) buckets_.erase(buckets_.begin());
        return value;
    }

private:
    std::map<Key, std::deque<T>> buckets_;
};

}  // namespace plansat
