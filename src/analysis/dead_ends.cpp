#include "analysis/dead_ends.hpp"

#include <cassert>

#include "util/bitset.hpp"
#include "util/context.hpp"

namespace plansat {

/// Derived facts count as compatible with everything.
class DeadEnds::Fixpoint {
public:
    Fixpoint(const Task& task, const Mutexes& mutexes, DeadEnds& result, Work budget)
        : task_(task),
          result_(result),
          possible_(task.facts.size()),
          changed_at_(task.facts.size(), 1),
          visited_at_(task.operators.size(), 0),
          useful_(task.operators.size()) {
        reached_.resize(possible_.get_row_word_count());
        for (const FactId fact : task.facts.get_ids()) {
            if (mutexes.is_reachable(make_positive(fact))) BitSpan(std::span(reached_)).set(fact.index());
        }
        for (const FactId fact : task.facts.get_ids()) {
            if (result.work_ > budget) return;  // `run` then fails
            if (!mutexes.is_reachable(make_positive(fact))) continue;
            std::ranges::copy(reached_, possible_.get_row(fact.index()).begin());
            const std::vector<Literal> excluded = mutexes.list_mutex_literals(make_positive(fact));
            for (const Literal other : excluded) {
                if (other.is_positive())
                    BitSpan(possible_.get_row(fact.index())).reset(other.get_fact().index());
            }
            const auto work = static_cast<Work>(3 * (excluded.size() + possible_.get_row_word_count()));
            result.work_ += work;
            check_limits(work);
        }
        initialize_from_goal();
    }

    bool run(Work budget) {
        if (result_.work_ > budget) return false;
        const std::size_t count = task_.operators.size();
        for (bool forward = false;; forward = !forward) {
            const std::uint32_t pass_start = timestamp_;
            for (std::size_t i = 0; i < count; ++i) {
                const OpId op(forward ? i : count - 1 - i);
                const Work previous_work = result_.work_;
                if (result_.useless_[op] == 0) regress_operator(op);
                check_limits(1 + result_.work_ - previous_work);
                if (result_.work_ > budget) return false;
            }
            if (timestamp_ == pass_start) return true;
        }
    }

    void store_result() {
        for (const OpId op : useful_.get_ids()) result_.useless_[op] = useful_[op] == 0 ? 1 : 0;
        result_.has_dead_pairs_ = result_.alive_ != possible_;
    }

private:
    std::span<BitWord> get_alive_row(FactId fact) { return result_.alive_.get_row(fact.index()); }

    void remove_incompatible_facts(std::span<BitWord> facts, std::span<const Literal> condition) const {
        for (const Literal literal : condition) {
            if (literal.is_positive()) {
                BitMatrix::intersect(facts, possible_.get_row(literal.get_fact().index()));
            } else if (!task_.is_derived(literal.get_fact())) {
                BitSpan(facts).reset(literal.get_fact().index());
            }
        }
    }

    void initialize_from_goal() {
        remove_incompatible_facts(reached_, task_.goal);
        result_.alive_ = BitMatrix(task_.facts.size());
        for_each_bit(reached_, [&](std::size_t fact) {
            std::ranges::copy(reached_, result_.alive_.get_row(fact).begin());
            BitMatrix::intersect(result_.alive_.get_row(fact), possible_.get_row(fact));
        });
        for (const FactId fact : task_.facts.get_ids()) {
            if (!task_.is_derived(fact)) continue;
            for_each_bit(possible_.get_row(fact.index()),
                         [&](std::size_t other) { result_.alive_.set_symmetric(fact.index(), other); });
        }
    }

    /// Lists the facts that the operator may delete, and those that surely hold after it.
    void collect_effects(OpId op) {
        deleted_facts_.clear();
        ensured_facts_.clear();
        for (const Literal effect : task_.effects[op])
            (effect.is_positive() ? ensured_facts_ : deleted_facts_).push_back(effect.get_fact());
        for (const EffectId effect : task_.get_conditional_effects(op)) {
            const Literal result = task_.conditional_effects[effect].result;
            if (!result.is_positive()) deleted_facts_.push_back(result.get_fact());
        }
        for (const Literal literal : task_.preconditions[op]) {
            if (literal.is_positive() && !task_.is_derived(literal.get_fact()) &&
                !std::ranges::contains(deleted_facts_, literal.get_fact())) {
                ensured_facts_.push_back(literal.get_fact());
            }
        }
        result_.work_ += static_cast<Work>(15 + 3 * (deleted_facts_.size() + ensured_facts_.size()));
    }

    /// Any pair that holds before an operator and not after it has a fact that the operator deletes.
    void regress_operator(OpId op) {
        collect_effects(op);
        std::uint32_t changed = ensured_facts_.empty() ? timestamp_ : 0;
        for (const FactId fact : ensured_facts_) changed = std::max(changed, changed_at_[fact]);
        if (changed <= visited_at_[op]) return;
        visited_at_[op] = timestamp_;

        row_ = reached_;
        for (const FactId fact : ensured_facts_) BitMatrix::intersect(row_, get_alive_row(fact));
        result_.work_ += static_cast<Work>(ensured_facts_.size() * (row_.size() + 8) / 3);
        if (!std::ranges::all_of(ensured_facts_, [&](FactId fact) {
                return ConstBitSpan(std::span(row_)).test(fact.index());
            }))
            return;
        useful_[op] = 1;
        for (const FactId fact : deleted_facts_) BitSpan(std::span(row_)).set(fact.index());
        remove_incompatible_facts(row_, task_.preconditions[op]);
        for (const FactId fact : deleted_facts_) {
            if (ConstBitSpan(std::span(row_)).test(fact.index())) add_alive_pairs(fact);
        }
        result_.work_ += static_cast<Work>((task_.preconditions[op].size() + 3 * deleted_facts_.size()) *
                                           (row_.size() + 8) / 3);
    }

    void add_alive_pairs(FactId fact) {
        const std::span<const BitWord> possible = possible_.get_row(fact.index());
        const std::span<const BitWord> known = get_alive_row(fact);
        BitSpan(std::span(reached_)).set(fact.index());
        for (std::size_t i = 0; i < row_.size(); ++i) {
            const BitWord new_pairs = row_[i] & possible[i] & ~known[i];
            if (new_pairs == 0) continue;
            changed_at_[fact] = ++timestamp_;
            for_each_bit(new_pairs, i * bits_per_word, [&](std::size_t other) {
                result_.alive_.set_symmetric(fact.index(), other);
                changed_at_[FactId(other)] = timestamp_;
                result_.work_ += 3;
            });
        }
    }

    const Task& task_;
    DeadEnds& result_;
    BitMatrix possible_;  ///< the pairs that are no forward mutex
    std::vector<BitWord> reached_;
    std::vector<BitWord> row_;
    std::uint32_t timestamp_ = 1;
    IdVector<FactId, std::uint32_t> changed_at_;
    IdVector<OpId, std::uint32_t> visited_at_;
    Flags<OpId> useful_;
    std::vector<FactId> deleted_facts_;
    std::vector<FactId> ensured_facts_;
};

DeadEnds::DeadEnds(const Task& task, const Mutexes& mutexes, Work budget) : useless_(task.operators.size()) {
    for (const OpId op : task.operators.get_ids()) useless_[op] = mutexes.is_reachable(op) ? 0 : 1;
    // The two matrices of this many facts take 100 MB.
    constexpr std::size_t max_fact_count = 20'000;
    if (task.facts.size() > max_fact_count) return;
    check_allocation(2 * task.facts.size() * count_words(task.facts.size()) * sizeof(BitWord));
    Fixpoint fixpoint(task, mutexes, *this, budget);
    has_exceeded_budget_ = !fixpoint.run(budget);
    if (!has_exceeded_budget_) fixpoint.store_result();
    if (!has_dead_pairs_) alive_ = BitMatrix();
}

bool DeadEnds::is_dead_end(const State& state, const State& parent) const {
    if (!has_dead_pairs_) return false;
    const std::span<const BitWord> words = state.get_words();
    assert(words.size() == parent.get_words().size());
    BitWord dead_pairs = 0;
    for (std::size_t i = 0; i < words.size(); ++i) {
        for_each_bit(words[i] & ~parent.get_words()[i], i * bits_per_word, [&](std::size_t fact) {
            const std::span<const BitWord> row = alive_.get_row(fact);
            for (std::size_t j = 0; j < words.size(); ++j) dead_pairs |= words[j] & ~row[j];
        });
    }
    return dead_pairs != 0;
}

}  // namespace plansat
