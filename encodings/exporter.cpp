#include "encodings/exporter.hpp"

#include <cassert>
#include <format>

#include "analysis/relevance.hpp"
#include "cnf/minizinc.hpp"
#include "util/context.hpp"
#include "util/exception.hpp"
#include "util/version.hpp"

namespace plansat {
namespace {

FormulaOptions make_export_formula_options(const Task& task, const ExportOptions& options) {
    assert(!options.break_symmetries || supports_symmetry_breaking(options.encoding));
    Analyses analyses(task);
    FormulaOptions result = make_formula_options(analyses, options.encoding, options.plain);
    if (options.drop == Family::Invariant) result.invariants = false;
    // Both families follow from the goal.
    if (options.drop == Family::DeadEnd || options.drop == Family::Goal) result.dead_ends.reset();
    if (options.drop == Family::Landmark || options.drop == Family::Goal) result.step_relaxation.reset();
    result.drop = options.drop;
    result.as_written = options.as_written;
    result.break_symmetries = options.break_symmetries;
    return result;
}

std::string format_command_line(const ExportOptions& options, const HorizonRange& horizons) {
    std::string text = std::format("--encoding {} --horizon {}", options.encoding->name, horizons.first);
    if (horizons.last != horizons.first) {
        text += std::format("..{}", horizons.last.value());
        if (horizons.stride != 1) text += std::format(":{}", horizons.stride);
    }
    if (options.plain) text += " --plain";
    if (options.break_symmetries) text += " --break-symmetries";
    if (options.drop) text += std::format(" --drop {}", get_choice_name(family_choices, *options.drop));
    if (options.as_written) text += " --as-written";
    return text;
}

/// Forwards each clause as a consequence of `condition`.
class ConditionalSink final : public ClauseSink {
public:
    ConditionalSink(Lit condition, ClauseSink& sink) : condition_(condition), sink_(sink) {}

    void receive_clause(Family family, Clause clause) override { sink_.add(family, ~condition_, clause); }

private:
    Lit condition_;
    ClauseSink& sink_;
};

/// The smallest number of decimals that represents every operator's cost exactly.
int count_significant_decimals(const Task& task) {
    int decimals = 0;
    for (const OpId op : task.operators.get_ids()) {
        check_limits();
        while (task.operators[op].cost % get_unit_cost(task.cost_decimals - decimals) != 0) ++decimals;
    }
    return decimals;
}

}  // namespace

Task prune_for_encoding(const Task& whole_task, const EncodingDefinition* encoding) {
    return encoding->keeps_irrelevant_operators ? whole_task
                                                : prune_irrelevant(whole_task, Keep::Interference);
}

Exporter::Exporter(const Task& whole_task, std::string input_hash, const ExportOptions& options)
    : options_(options),
      task_(prune_for_encoding(whole_task, options.encoding)),
      formula_(task_, make_export_formula_options(task_, options)) {
    variable_map_.version = PLANSAT_VERSION;
    variable_map_.input_hash = std::move(input_hash);
    variable_map_.period = formula_.get_period();
    for (std::int32_t variable = 1; variable <= formula_.get_period(); ++variable) {
        check_limits();
        const VariableKind kind = formula_.get_meaning(Lit(variable)).kind;
        if (kind == VariableKind::Operator) continue;
        (kind == VariableKind::Fact ? variable_map_.facts : variable_map_.auxiliaries)
            .push_back({variable, formula_.get_variable_name(Lit(variable))});
    }
    for (const OpId op : formula_.get_order()) {
        check_limits();
        variable_map_.operators.push_back({formula_.get_actions(0)[op].get_variable(), task_.get_text(op)});
    }
}

void Exporter::set_header(std::string_view format, Dialect dialect, const HorizonRange& horizons) {
    variable_map_.horizon = horizons.last.value();
    variable_map_.dialect = dialect;
    variable_map_.queries = horizons;
    variable_map_.options = format_command_line(options_, horizons);
    if (format != "dimacs") variable_map_.options += std::format(" --format {}", format);
}

FormulaSize Exporter::write_dimacs(int horizon, const ChunkWriter& write) {
    const FormulaSize size = formula_.get_size(horizon);
    set_header("dimacs", Dialect::Cnf, {horizon, horizon});
    DimacsWriter writer(variable_map_, size, write);
    formula_.add_all(horizon, writer);
    writer.finish();
    return size;
}

FormulaSize Exporter::write_minizinc(int horizon, const ChunkWriter& write) {
    const FormulaSize size = formula_.get_size(horizon);
    set_header("minizinc", Dialect::Cnf, {horizon, horizon});
    plansat::write_minizinc(
        variable_map_, size, [&](ClauseSink& sink) { formula_.add_all(horizon, sink); }, write);
    return size;
}

FormulaSize Exporter::write_icnf(const HorizonRange& horizons, const ChunkWriter& write) {
    const int last_horizon = horizons.last.value();
    FormulaSize size = formula_.get_size(last_horizon);
    const std::int64_t first_query_variable = size.variables + 1;
    size.variables += count_horizons(horizons);
    if (size.variables > INT32_MAX) {
        throw Exception(
            ErrorKind::Input,
            std::format("horizon {} and its queries need {} variables, past the limit of a formula: "
                        "fewer than 2^31",
                        last_horizon, size.variables));
    }
    const auto visit_queries = [&](const auto& visit) {
        std::int64_t variable = first_query_variable;
        for (std::optional<int> horizon = horizons.first; horizon; horizon = horizons.get_next(*horizon)) {
            check_limits(50 + std::ssize(task_.goal));
            visit(*horizon, Lit(static_cast<std::int32_t>(variable++)));
        }
    };
    // `size` already counts the goal of the last horizon.
    ClauseCounter goal_counter;
    visit_queries([&](int horizon, Lit /*query*/) {
        if (horizon != last_horizon) formula_.add_goal(horizon, goal_counter);
    });
    size.clauses += goal_counter.get_clause_count();

    set_header("icnf", Dialect::Incremental, horizons);
    DimacsWriter writer(variable_map_, size, write);
    formula_.add_initial_state(writer);
    for (int time = 0; time < last_horizon; ++time) formula_.add_step(time, writer);
    visit_queries([&](int horizon, Lit query) {
        ConditionalSink sink(query, writer);
        formula_.add_goal(horizon, sink);
    });
    visit_queries([&](int /*horizon*/, Lit query) { writer.add_query(query); });
    writer.finish();
    return size;
}

void Exporter::check_weight_sum(int horizon) const {
    const int decimals = count_significant_decimals(task_);
    const Cost cost_per_weight = get_unit_cost(task_.cost_decimals - decimals);
    Cost step_weight = 0;
    for (const OpId op : task_.operators.get_ids()) {
        check_limits();
        step_weight = saturating_sum(step_weight, task_.operators[op].cost / cost_per_weight);
    }
    if (horizon == 0 || step_weight <= max_weight_sum / horizon) return;
    throw Exception(
        ErrorKind::Input,
        std::format("the weights of horizon {} (action costs times {}) have a sum past the limit of "
                    "WCNF: at most 2^63 - 1",
                    horizon, get_unit_cost(decimals)));
}

FormulaSize Exporter::write_wcnf(int horizon, const ChunkWriter& write) {
    check_weight_sum(horizon);
    FormulaSize size = formula_.get_size(horizon);
    for (const OpId op : task_.operators.get_ids()) {
        if (task_.operators[op].cost != 0) size.clauses += horizon;
    }
    const int decimals = count_significant_decimals(task_);
    const Cost cost_per_weight = get_unit_cost(task_.cost_decimals - decimals);
    set_header("wcnf", Dialect::Weighted, {horizon, horizon});
    variable_map_.weight_decimals = decimals;
    DimacsWriter writer(variable_map_, size, write);
    formula_.add_all(horizon, writer);
    for (int time = 0; time < horizon; ++time) {
        for (const OpId op : task_.operators.get_ids()) {
            check_limits();
            const auto weight = static_cast<std::int64_t>(task_.operators[op].cost / cost_per_weight);
            if (weight != 0) writer.add_soft_clause(weight, ~formula_.get_actions(time)[op]);
        }
    }
    writer.finish();
    return size;
}

}  // namespace plansat
