// All names come from the formula's comments, so nothing is grounded or encoded again.
#include <format>

#include "api/call.hpp"
#include "api/problem_data.hpp"
#include "cnf/dimacs_reader.hpp"
#include "cnf/maxsat_answer.hpp"
#include "plansat/encode.hpp"
#include "platform/compression.hpp"
#include "validation/check_plan.hpp"

namespace plansat {
namespace {

Plan extract_plan(const Input& input, const VariableMap& variable_map, const Model& model, int horizon) {
    std::vector<std::string> actions;
    std::vector<int> steps;
    for (int time = 0; time < horizon && !variable_map.operators.empty(); ++time) {
        for (const VariableMap::Entry& op : variable_map.operators) {
            if (!model.holds(Lit(op.variable + time * variable_map.period))) continue;
            actions.push_back(op.name);
            steps.push_back(time);
        }
    }
    return check_actions(input, std::move(actions), std::move(steps));
}

std::string find_encoding_name(const VariableMap& variable_map) {
    for (const auto& choice : encoding_choices) {
        if ((variable_map.options + ' ').starts_with(std::format("--encoding {} ", choice.name)))
            return std::string(choice.name);
    }
    return "";
}

/// Adds the answer that has no model to `result`, for each horizon of the formula.
void report_no_plan(const DimacsReader& reader, SatResult sat_result, SolveResult& result) {
    const VariableMap& variable_map = reader.get_variable_map();
    const FormulaSize size = reader.get_formula_size();
    const HorizonRange horizons = variable_map.dialect == Dialect::Incremental
                                      ? variable_map.queries
                                      : HorizonRange{variable_map.horizon, variable_map.horizon};
    for (std::optional<int> horizon = horizons.first; horizon; horizon = horizons.get_next(*horizon)) {
        check_limits();
        result.horizons.push_back({*horizon, sat_result, size.variables, size.clauses});
    }
    const bool is_refuted = sat_result == SatResult::Unsat;
    result.status = is_refuted ? Status::NoPlanWithinBound : Status::GaveUp;
    result.reason = std::format("the solver {} {}horizon {}", is_refuted ? "refutes" : "did not decide",
                                result.horizons.size() > 1 ? "every query up to " : "", variable_map.horizon);
}

SolveResult decode_text(const Input& input, std::istream& formula, std::istream& answer_text,
                        const DecodeOptions& options) {
    DimacsReader reader(formula, options.formula_name);
    const VariableMap& variable_map = reader.get_variable_map();
    const FormulaSize size = reader.get_formula_size();
    if (variable_map.input_hash != compute_input_hash(input))
        throw Exception(ErrorKind::Input,
                        std::format("{}: this formula was made for another task", options.formula_name));
    const Answer answer = variable_map.dialect == Dialect::Weighted
                              ? read_maxsat_answer(answer_text, options.answer_name, size.variables)
                              : read_answer(answer_text, options.answer_name);

    SolveResult result{.engine = "sat", .encoding = find_encoding_name(variable_map)};
    if (answer.result == SatResult::Sat) {
        const int horizon = reader.check_model(answer.model, answer.optimum);
        result.horizons.push_back({horizon, SatResult::Sat, size.variables, size.clauses});
        result.status = Status::Solved;
        result.plan = extract_plan(input, variable_map, answer.model, horizon);
    } else {
        reader.check_complete();
        report_no_plan(reader, answer.result, result);
    }
    return result;
}

}  // namespace

std::expected<SolveResult, Error> decode(const Problem& problem, std::istream& formula, std::istream& answer,
                                         const DecodeOptions& options, const std::stop_token& stop_token) {
    return call_with_limits(options, stop_token, [&](Diagnostics&) {
        const PhaseScope scope(Phase::Reading);
        DecompressingStream formula_text(formula, options.formula_name);
        DecompressingStream answer_text(answer, options.answer_name);
        SolveResult result;
        try {
            result = decode_text(problem.get_data().get_whole_input(), formula_text, answer_text, options);
        } catch (const Exception&) {
            // A corrupt archive can yield invalid text before its checksum is read. Report the cause.
            formula_text.verify_archive();
            answer_text.verify_archive();
            throw;
        }
        formula_text.verify_archive();
        copy_phase_times(*get_current_context(), result);
        return result;
    });
}

}  // namespace plansat
