// Lists of objects as keys of hash tables.
#pragma once

#include <algorithm>
#include <span>

#include "pddl/lifted_task.hpp"

namespace plansat::pddl {

using Tuple = std::span<const ObjectId>;

struct TupleHash {
    using is_transparent = void;
    std::size_t operator()(Tuple tuple) const {
        std::size_t hash = 0;
        for (const ObjectId object : tuple) hash = (hash + object.index()) * 0x9E3779B97F4A7C15U;
        return hash;
    }
};

struct TupleEqual {
    using is_transparent = void;
    bool operator()(Tuple left, Tuple right) const { return std::ranges::equal(left, right); }
};

}  // namespace plansat::pddl
