// Type-based exploration (Xie, Müller, Holte and Imai 2014): draws a type, then an entry of it, so that a
// wide plateau counts no more than a single state.
#pragma once

#include <map>
#include <vector>

#include "util/context.hpp"
#include "util/random.hpp"

namespace plansat {

/// Entries stay in the list when they are drawn.
template <class Type, class Entry>
class TypeBasedOpenList {
public:
    bool empty() const { return buckets_.empty(); }

    void insert(const Type& type, Entry entry) {
        const std::size_t index = bucket_indexes_.emplace(type, buckets_.size()).first->second;
        if (index == buckets_.size()) buckets_.emplace_back();
        std::vector<Entry>& bucket = buckets_[index];
        if (bucket.size() == bucket.capacity()) check_allocation(bucket.size() * sizeof(Entry));
        bucket.push_back(entry);
    }

    Entry draw_entry(RandomNumberGenerator& random) const {
        return random.draw_element(random.draw_element(buckets_));
    }

private:
    std::map<Type, std::size_t> bucket_indexes_;
    std::vector<std::vector<Entry>> buckets_;
};

}  // namespace plansat
