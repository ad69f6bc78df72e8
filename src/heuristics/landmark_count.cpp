#include "heuristics/landmark_count.hpp"

#include <cassert>

namespace plansat {

LandmarkCounter::LandmarkCounter(const Task& task, const Landmarks& landmarks)
    : landmarks_(landmarks),
      word_count_(count_words(landmarks.literals.size() + 1)),
      id_by_literal_(task.get_literal_count()),
      has_orderings_(word_count_ * bits_per_word) {
    reasonable_successors_ =
        JaggedArray<LandmarkId, LandmarkId>::group_by(landmarks.literals.size(), [&](const auto& emit) {
            for (const LandmarkId id : landmarks.literals.get_ids()) {
                for (const LandmarkId predecessor : landmarks.reasonable[id]) emit(predecessor, id);
            }
        });
    for (const LandmarkId id : landmarks.literals.get_ids()) {
        id_by_literal_[landmarks.literals[id]] = id;
        if (landmarks.is_goal[id] != 0) goals_.push_back(id);
        has_orderings_.set(id.index(),
                           !reasonable_successors_[id].empty() || !landmarks.necessary[id].empty());
    }
}

void LandmarkCounter::initialize_status(const State& state, Status status) const {
    assert(status.size() == get_status_word_count());
    std::ranges::fill(status, 0);
    for (const LandmarkId id : landmarks_.literals.get_ids()) {
        BitSpan(state.holds(landmarks_.literals[id]) ? status : status.subspan(word_count_)).set(id.index());
    }
}

void LandmarkCounter::progress_status(const State& parent, const State& state, Status status) const {
    BitSpan past(status.first(word_count_));
    BitSpan future(status.subspan(word_count_));
    for (std::size_t i = 0; i < state.get_words().size(); ++i) {
        for_each_bit(parent.get_words()[i] ^ state.get_words()[i], i * bits_per_word, [&](std::size_t fact) {
            const LandmarkId id = id_by_literal_[Literal(FactId(fact), state.holds(FactId(fact)))];
            if (!id.is_valid()) return;
            past.set(id.index());
            future.reset(id.index());
        });
    }
}

std::uint32_t LandmarkCounter::count_future_landmarks(const State& state, Status status, Work& work) const {
    BitSpan future(status.subspan(word_count_));
    const auto add_if_false = [&](LandmarkId id) {
        // Without a branch, as the truth values are unpredictable.
        const BitWord is_false = state.holds(landmarks_.literals[id]) ? 0 : 1;
        future.get_words()[id.index() / bits_per_word] |= is_false << (id.index() % bits_per_word);
    };
    std::size_t step_count = goals_.size() + word_count_;
    for (const LandmarkId id : goals_) add_if_false(id);
    for (std::size_t i = 0; i < word_count_; ++i) {
        for_each_bit(has_orderings_.get_words()[i] & ~status[i], i * bits_per_word, [&](std::size_t index) {
            const LandmarkId unreached(index);
            for (const LandmarkId id : landmarks_.necessary[unreached]) add_if_false(id);
            for (const LandmarkId id : reasonable_successors_[unreached]) future.set(id.index());
            step_count +=
                2 + landmarks_.necessary[unreached].size() + reasonable_successors_[unreached].size();
        });
    }
    work += static_cast<Work>(2 * step_count);
    return static_cast<std::uint32_t>(future.count());
}

}  // namespace plansat
