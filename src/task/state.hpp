#pragma once

#include "task/literal.hpp"
#include "util/bitset.hpp"

namespace plansat {

/// The truth value of every fact, one bit each.
class State {
public:
    State() = default;
    explicit State(std::size_t fact_count) : bits_(fact_count) {}

    bool holds(FactId fact) const { return bits_.test(fact.index()); }
    bool holds(Literal literal) const { return holds(literal.get_fact()) == literal.is_positive(); }
    bool holds(std::span<const Literal> literals) const {
        return std::ranges::all_of(literals, [&](Literal literal) { return holds(literal); });
    }

    void set(Literal literal) { bits_.set(literal.get_fact().index(), literal.is_positive()); }

    template <class Visit>
    void for_each_true(const Visit& visit) const {
        bits_.for_each_bit([&](std::size_t index) { visit(FactId(index)); });
    }

    std::span<const BitWord> get_words() const { return bits_.get_words(); }
    std::span<BitWord> get_words() { return bits_.get_words(); }
    bool operator==(const State&) const = default;
    auto operator<=>(const State&) const = default;

private:
    Bitset bits_;
};

}  // namespace plansat
