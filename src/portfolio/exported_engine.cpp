#include "portfolio/exported_engine.hpp"

#include "platform/file_writer.hpp"
#include "sat/engines.hpp"

namespace plansat {

Exporter& ExportedEngine::get_exporter() {
    if (!exporter_) {
        const SolverConfiguration& options = setup_.options;
        // A proof should rest on as little as possible, and symmetric plans are still plans.
        exporter_.emplace(setup_.whole_task, compute_input_hash(setup_.input),
                          ExportOptions{.encoding = options.encoding,
                                        .plain = options.plain,
                                        .break_symmetries = !options.proof_directory && !options.plain &&
                                                            supports_symmetry_breaking(options.encoding)});
    }
    return *exporter_;
}

void ExportedEngine::write_formula(int horizon, const std::filesystem::path& path) {
    const PhaseScope scope(Phase::Encoding);
    FileWriter file(path);
    get_exporter().write_dimacs(horizon, file.get_sink());
    file.commit();
}

SearchStatus ExportedEngine::conclude_horizon(int horizon, SatResult result, Seconds time, GroundPlan plan) {
    Formula& formula = get_exporter().get_formula();
    const FormulaSize size = formula.get_size(horizon);
    setup_.on_horizon({horizon, result, size.variables, size.clauses, time});
    if (result == SatResult::Sat) {
        const Proven proven =
            get_proven_minimality(formula.get_task(), formula.get_options().encoding, plan, first_unrefuted_);
        return set_solution(std::move(plan), proven);
    }
    // Steps may be idle, so a refutation also covers the unknown horizons before it.
    if (result == SatResult::Unsat) first_unrefuted_ = horizon + 1;
    if (setup_.options.horizons.value().get_next(horizon)) return SearchStatus::Running;
    return result == SatResult::Unsat ? SearchStatus::NoPlanWithinBound : SearchStatus::UnsolvedIncomplete;
}

}  // namespace plansat
