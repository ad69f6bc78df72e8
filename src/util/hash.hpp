#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

namespace plansat {

// Their order of iteration differs between Boost versions, so it must never reach any output.
template <class Key, class Value, class... Rest>
using HashMap = boost::unordered_flat_map<Key, Value, Rest...>;
template <class Key, class... Rest>
using HashSet = boost::unordered_flat_set<Key, Rest...>;

}  // namespace plansat
