// Several engines on one task: each thread has a schedule, whose engines run in time slices.
#pragma once

#include <functional>
#include <memory>

#include "portfolio/solver_configuration.hpp"
#include "task/engine.hpp"
#include "util/scheduler.hpp"

namespace plansat {

struct ScheduledEngine {
    std::unique_ptr<Engine> engine;
    EngineKind kind = EngineKind::Sat;
    const EncodingDefinition* encoding = nullptr;
    WorkAccount account{};
    Work work_limit = INT64_MAX;             ///< the work after which it is removed
    bool proves_unsolvability_only = false;  ///< its plans are discarded
    int incumbent_version = 0;  ///< the last version of the `SharedIncumbent` that it has received
};

/// The engines that share one thread.
using ThreadSchedule = std::vector<ScheduledEngine>;
/// The schedules that run concurrently.
using PortfolioPhase = std::vector<ThreadSchedule>;

enum class SchedulerAction { Continue, RemoveEngine, StopAll };

/// Called after each slice on the engine's thread, with no lock held, so calls may overlap.
using SliceCallback = std::function<SchedulerAction(ScheduledEngine&, SearchStatus)>;

/// Runs until a callback returns `StopAll` or no engine is left. Slices are measured in work, so one thread
/// is repeatable. An exception on any thread stops all, and is rethrown here.
void run_portfolio(PortfolioPhase& phase, const SliceCallback& handle_slice_result);

}  // namespace plansat
