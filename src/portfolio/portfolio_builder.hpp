// Constructs the engines of a configuration, and assigns them to threads.
#pragma once

#include "analysis/analyses.hpp"
#include "formats/input.hpp"
#include "portfolio/configurations.hpp"
#include "portfolio/shared_incumbent.hpp"
#include "portfolio/solve_progress.hpp"
#include "sat/engines.hpp"

namespace plansat {

/// It and all that it refers to must outlive the engines.
struct PortfolioBuilder {
    const Input& input;
    const Task& whole_task;
    Analyses& analyses;  ///< of the pruned task, which the engines get
    const SolverConfiguration& configuration;
    SolveProgress& progress;
    SharedIncumbent& incumbent;
    std::shared_ptr<HorizonQueue> horizon_queue = make_horizon_queue();

    PortfolioPhase build_phase(const PhaseConfiguration& phase) const;

private:
    std::shared_ptr<HorizonQueue> make_horizon_queue() const;
    ScheduledEngine schedule_engine(const EngineConfiguration& engine, std::uint32_t seed) const;
    std::unique_ptr<Engine> make_engine(const EngineConfiguration& engine, std::uint32_t seed) const;
    std::unique_ptr<Engine> make_formula_engine(SatOptions options) const;
};

}  // namespace plansat
