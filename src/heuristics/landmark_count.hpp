// The landmark count heuristic (Richter and Westphal 2010), with the progression of Büchner et al. (2023):
// the number of landmarks that a path has yet to reach, or to reach again. Path-dependent, and not
// admissible.
#pragma once

#include "analysis/landmarks.hpp"
#include "util/bitset.hpp"

namespace plansat {

/// Immutable, so threads can share it.
class LandmarkCounter {
public:
    /// Two bitsets: the past landmarks of a path, then its future landmarks.
    using Status = std::span<BitWord>;

    /// `landmarks` must outlive this object.
    LandmarkCounter(const Task& task, const Landmarks& landmarks);

    /// The work that finding the landmarks took.
    Work get_setup_work() const { return landmarks_.work; }
    std::size_t get_status_word_count() const { return 2 * word_count_; }
    void initialize_status(const State& state, Status status) const;
    /// Turns the status of a path to `parent` into that of its extension to `state`.
    void progress_status(const State& parent, const State& state, Status status) const;
    /// Completes the future landmarks of a path to `state`, and returns their number.
    std::uint32_t count_future_landmarks(const State& state, Status status, Work& work) const;

private:
    const Landmarks& landmarks_;
    std::size_t word_count_;
    IdVector<Literal, LandmarkId> id_by_literal_;
    JaggedArray<LandmarkId, LandmarkId> reasonable_successors_;
    std::vector<LandmarkId> goals_;
    Bitset has_orderings_;  ///< the landmarks with reasonable successors or necessary predecessors
};

}  // namespace plansat
