#include "explain/formula_statistics.hpp"

#include <cassert>
#include <utility>

#include "encodings/dependencies.hpp"

namespace plansat::explanation {
namespace {

/// A formula records the clauses of one step; this many pairs take about a second.
constexpr std::size_t max_pairs_per_step = 30'000'000;
/// A layer of the planning graph compares all pairs of operators, and writes those of facts.
constexpr std::size_t max_layered_size = 2'500;
/// Building all encodings of a task with this many conditions and effects takes about a second.
constexpr std::size_t max_compared_size = 1'000'000;

template <class T>
std::size_t count_group_pairs(const JaggedArray<GroupId, T>& groups) {
    std::size_t pairs = 0;
    for (const GroupId group : groups.get_ids()) pairs += groups[group].size() * groups[group].size() / 2;
    return pairs;
}

/// An upper bound, as two operators may interfere over several facts.
std::size_t count_interfering_pairs(const Task& task) {
    const JaggedArray<Literal, CauseId> causes = index_causes(task);
    const JaggedArray<Literal, OpId> readers = index_readers(task, DependencyScope::All);
    std::size_t pairs = 0;
    for (const Literal literal : task.get_literals())
        pairs += causes[~literal].size() * readers[literal].size();
    return pairs;
}

/// Counts a formula that grows step by step. Steps that repeat the last one are not read again.
class FamilyCounter final : public ClauseSink {
public:
    FamilyCounter(Formula& formula, int max_horizon)
        : formula_(formula), first_repeating_step_(formula.find_first_repeating_step(max_horizon)) {
        formula.check_horizon(max_horizon);
        formula.add_initial_state(*this);
        formula.add_goal(max_horizon, *this);
        total_counts_ = step_counts_;
    }

    void receive_clause(Family family, Clause /*clause*/) override {
        ++step_counts_.at(std::to_underlying(family));
    }

    FormulaStatistics grow_to(int horizon) {
        assert(horizon >= horizon_);
        while (horizon_ < horizon) {
            const int step_count = horizon_ <= first_repeating_step_ ? 1 : horizon - horizon_;
            if (horizon_ <= first_repeating_step_) {
                step_counts_ = {};
                formula_.add_step(horizon_, *this);
            }
            for (std::size_t i = 0; i < total_counts_.size(); ++i)
                total_counts_.at(i) += step_count * step_counts_.at(i);
            horizon_ += step_count;
        }
        FormulaStatistics statistics{formula_.get_options().encoding, formula_.get_variable_count(horizon)};
        for (const Choice<Family>& family : family_choices) {
            const std::int64_t count = total_counts_.at(std::to_underlying(family.value));
            if (count > 0) statistics.families[family.value] = count;
        }
        return statistics;
    }

private:
    using Counts = std::array<std::int64_t, family_choices.size()>;

    Formula& formula_;
    int first_repeating_step_;
    int horizon_ = 0;
    Counts step_counts_{};
    Counts total_counts_{};
};

}  // namespace

std::int64_t FormulaStatistics::count_clauses() const {
    std::int64_t sum = 0;
    for (const auto& [family, count] : families) sum += count;
    return sum;
}

FormulaStatistics compute_statistics(Formula& formula, int horizon) {
    return FamilyCounter(formula, horizon).grow_to(horizon);
}

std::vector<FormulaStatistics> compute_statistics_by_horizon(Formula& formula, int max_horizon) {
    FamilyCounter counter(formula, max_horizon);
    std::vector<FormulaStatistics> statistics_by_horizon;
    for (int horizon = 0; horizon <= max_horizon; ++horizon)
        statistics_by_horizon.push_back(counter.grow_to(horizon));
    return statistics_by_horizon;
}

bool is_within_size_limit(const Task& task, const EncodingDefinition* encoding, bool as_written) {
    if (!encoding->is_textbook) return true;
    if (encoding->has_layers && task.facts.size() + task.operators.size() > max_layered_size) {
        return false;
    }
    const std::size_t declared =
        count_group_pairs(task.mutex_groups) + count_group_pairs(task.operator_groups);
    return declared + (as_written ? 0 : count_interfering_pairs(task)) <= max_pairs_per_step;
}

std::vector<std::unique_ptr<Formula>> build_all_encodings(const Task& task) {
    std::vector<std::unique_ptr<Formula>> formulas;
    const std::size_t size = task.preconditions.get_values().size() + task.effects.get_values().size() +
                             task.effect_conditions.get_values().size() +
                             task.axiom_bodies.get_values().size();
    if (size > max_compared_size) return formulas;
    for (const Choice<const EncodingDefinition*>& encoding : encoding_choices) {
        if (!is_within_size_limit(task, encoding.value)) continue;
        formulas.push_back(std::make_unique<Formula>(task, FormulaOptions{.encoding = encoding.value}));
    }
    return formulas;
}

std::map<VariableKind, std::int64_t> count_variables_by_kind(const Formula& formula) {
    std::map<VariableKind, std::int64_t> counts;
    for (std::int32_t variable = 1; variable <= formula.get_period(); ++variable) {
        ++counts[formula.get_meaning(Lit(variable)).kind];
    }
    return counts;
}

}  // namespace plansat::explanation
