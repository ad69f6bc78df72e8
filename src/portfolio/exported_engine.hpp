// Engines that solve each horizon from scratch, as exactly the formula that `encode` writes.
#pragma once

#include "encodings/exporter.hpp"
#include "formats/input.hpp"
#include "portfolio/solver_configuration.hpp"
#include "task/engine.hpp"

namespace plansat {

/// Goes through the horizons of `options` in order. Its plans are of `prune_for_encoding(whole_task,
/// encoding)`.
class ExportedEngine : public Engine {
public:
    struct Setup {
        const Input& input;
        const Task& whole_task;
        const SolverConfiguration& options;
        std::function<void(const HorizonReport&)> on_horizon;
    };

protected:
    explicit ExportedEngine(Setup setup) : setup_(std::move(setup)) {}

    const Setup& get_setup() const { return setup_; }
    Exporter& get_exporter();
    void write_formula(int horizon, const std::filesystem::path& path);
    /// Reports the next horizon. `plan` counts only with `Sat`.
    SearchStatus conclude_horizon(int horizon, SatResult result, Seconds time, GroundPlan plan);

private:
    Setup setup_;
    std::optional<Exporter> exporter_;
    int first_unrefuted_ = 0;
};

/// Decides the horizons with `options.solver`, several at a time.
std::unique_ptr<Engine> make_external_solver_engine(ExportedEngine::Setup setup);

/// Creates `directory`, and removes the formulas and proofs of an earlier run from it.
void prepare_proof_directory(const std::filesystem::path& directory, const Input& input);

/// Leaves a formula and a DRAT proof in `options.proof_directory` for each horizon that it refutes.
std::unique_ptr<Engine> make_proving_engine(ExportedEngine::Setup setup);

}  // namespace plansat
