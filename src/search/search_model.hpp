#pragma once

#include <memory>

#include "analysis/analyses.hpp"
#include "heuristics/landmark_count.hpp"
#include "search/state_packer.hpp"
#include "search/successor_generator.hpp"

namespace plansat {

/// The immutable data that all searches on one task share, on any thread.
class SearchModel {
    std::unique_ptr<const RelaxedTask> pruned_relaxed_;  ///< null if no operator is omitted

public:
    /// Omits the useless operators of `pruning`, which may be null. `analyses` must outlive this object.
    explicit SearchModel(Analyses& analyses, std::shared_ptr<const DeadEnds> pruning = nullptr);

    /// An estimate of the work of the constructor.
    Work get_setup_work() const;
    /// Computed by the first call.
    const LandmarkCounter& get_landmark_counter() const;

    const Task& task;
    std::shared_ptr<const DeadEnds> dead_ends;
    const RelaxedTask& relaxed;
    StatePacker packer;
    SuccessorGenerator successors;

private:
    Analyses& analyses_;
    mutable Lazy<Landmarks> pruned_landmarks_;
    mutable Lazy<LandmarkCounter> landmark_counter_;
};

/// The model for `dead_ends`, which may be null. It is constructed only if no other engine holds it.
std::shared_ptr<const SearchModel> get_shared_model(Analyses& analyses,
                                                    std::shared_ptr<const DeadEnds> dead_ends = nullptr);

}  // namespace plansat
