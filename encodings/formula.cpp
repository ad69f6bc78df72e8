#include "encodings/formula.hpp"

#include <cassert>
#include <format>

#include "analysis/analyses.hpp"
#include "encodings/families.hpp"
#include "encodings/invariants.hpp"
#include "encodings/symmetry_breaking.hpp"
#include "util/bitset.hpp"
#include "util/context.hpp"
#include "util/exception.hpp"

namespace plansat {
namespace {

/// The temporary offset of the next state's facts, until the step's last auxiliary variable fixes the period.
constexpr std::int32_t provisional_next_offset = 1 << 30;

class TemplateRecorder final : public ClauseSink {
public:
    TemplateRecorder(ClauseTemplate& clause_template, std::optional<Family> drop)
        : template_(clause_template), drop_(drop) {}

    void receive_clause(Family family, Clause clause) override {
        if (family == drop_) return;
        template_.clauses.add(clause);
        template_.families.add(family);
    }

private:
    ClauseTemplate& template_;
    std::optional<Family> drop_;
};

/// Forwards a layer's clauses, and records the variables of its time that they make false.
class LayerRecorder final : public ClauseSink {
public:
    LayerRecorder(const Formula& formula, int time, ClauseSink& sink)
        : formula_(formula), time_(time), sink_(sink) {}

    void receive_clause(Family family, Clause clause) override {
        check_limits();
        if (family == formula_.get_options().drop) return;
        sink_.receive_clause(family, clause);
        if (family != Family::Graph) return;
        assert(clause.size() == 1 && !clause.front().is_positive() &&
               formula_.get_time(clause.front()) == time_);
        const std::int32_t period = formula_.get_period();
        if (false_variables_.get_words().empty())
            false_variables_ = Bitset(static_cast<std::size_t>(period) + 1);
        false_variables_.set(static_cast<std::size_t>(clause.front().get_variable() - time_ * period));
    }
    const Bitset& get_false_variables() const { return false_variables_; }

private:
    const Formula& formula_;
    int time_;
    ClauseSink& sink_;
    Bitset false_variables_;
};

/// Textbook encodings add their own mutex clauses.
bool uses_invariants(const FormulaOptions& options) {
    return options.invariants && !options.encoding->is_textbook;
}

std::unique_ptr<Encoding> construct_encoding(const Task& task, const FormulaOptions& options) {
    return options.encoding->make(task, {.has_mutex_group_clauses = uses_invariants(options),
                                         .as_written = options.as_written,
                                         .order = options.order});
}

}  // namespace

FormulaOptions make_forward_formula_options(Analyses& analyses, const EncodingDefinition* encoding,
                                            bool plain) {
    if (plain || encoding->is_textbook) return {.encoding = encoding};
    return {.encoding = encoding,
            .invariants = true,
            .mutexes = analyses.get_mutexes(),
            .break_symmetries = true};
}

FormulaOptions make_formula_options(Analyses& analyses, const EncodingDefinition* encoding, bool plain) {
    FormulaOptions options = make_forward_formula_options(analyses, encoding, plain);
    if (!options.invariants) return options;
    if (options.mutexes) options.dead_ends = analyses.get_dead_ends();
    if (is_order_independent(encoding))
        options.step_relaxation = get_step_bounds(analyses, encoding->semantics).relaxation;
    return options;
}

Formula::Formula(const Task& task, FormulaOptions options)
    : task_(task), options_(std::move(options)), encoding_(construct_encoding(task, options_)) {
    order_.assign_range(encoding_->get_order());
    if (order_.empty()) {
        for (const OpId op : task.operators.get_ids()) order_.push_back(op);
    }
    assert(order_.size() == task.operators.size());
    record_state();
    record_step();
}

void Formula::record_state() {
    for (const FactId fact : task_.facts.get_ids()) variables_.allocate(VariableKind::Fact, fact.index());
    const StateVariables current(1);
    TemplateRecorder sink(state_, options_.drop);
    encoding_->add_state(current, sink);
    add_axioms(task_, current, variables_, sink);
    if (uses_invariants(options_)) add_invariants(task_, options_.mutexes.get(), current, variables_, sink);
    if (options_.dead_ends)
        add_dead_ends(task_, *options_.mutexes, *options_.dead_ends, current, variables_, sink);
    for (const Literal literal : task_.goal) goal_units_.emplace_back(Family::Goal, current[literal]);
    if (options_.step_relaxation) {
        landmark_counter_.emplace(task_, *options_.step_relaxation, current, variables_, sink);
        for (const Lit count : landmark_counter_->get_counts())
            goal_units_.emplace_back(Family::Landmark, ~count);
    }
    std::erase_if(goal_units_, [&](const auto& unit) { return unit.first == options_.drop; });
    if (options_.goal_variable) {
        goal_variable_ = variables_.allocate(VariableKind::GoalReached);
        for (const auto& [family, lit] : goal_units_) sink.add(family, ~goal_variable_, lit);
    }
    state_size_ = variables_.get_count();
}

void Formula::record_step() {
    for (const OpId op : task_.operators.get_ids()) variables_.allocate(VariableKind::Operator, op.index());
    for (const EffectId effect : task_.conditional_effects.get_ids())
        variables_.allocate(VariableKind::Effect, effect.index());
    const Step step{StateVariables(1), get_actions(0), StateVariables(provisional_next_offset + 1),
                    variables_};
    TemplateRecorder sink(step_, options_.drop);
    if (uses_invariants(options_) && options_.mutexes)
        add_dead_operators(task_, *options_.mutexes, step.actions, sink);
    if (options_.dead_ends)
        add_useless_operators(task_, *options_.mutexes, *options_.dead_ends, step.actions, sink);
    encoding_->add_step(step, sink);
    if (landmark_counter_) landmark_counter_->add_step(step.actions, provisional_next_offset, sink);
    if (options_.break_symmetries && supports_symmetry_breaking(options_.encoding) &&
        options_.drop != Family::Symmetry) {
        add_symmetry_breaking(task_, step, sink);
    }
    assert(get_period() < provisional_next_offset);
    for (Lit& lit : step_.clauses.get_values()) {
        check_limits(1);
        if (lit.get_variable() > provisional_next_offset)
            lit = lit.shift_by(get_period() - provisional_next_offset);
    }
}

void Formula::check_horizon(int horizon) const {
    assert(horizon >= 0);
    if (get_variable_count(horizon) <= INT32_MAX) return;
    throw Exception(ErrorKind::Input,
                    std::format("horizon {} needs {} variables, past the limit of a formula: fewer than 2^31",
                                horizon, get_variable_count(horizon)));
}

FormulaSize Formula::get_size(int horizon) {
    check_horizon(horizon);
    const auto goal = static_cast<std::int64_t>(goal_units_.size());
    const bool has_layers = options_.encoding->has_layers;
    while (cumulative_clause_counts_.size() <= static_cast<std::size_t>(has_layers ? horizon : 0)) {
        ClauseCounter counter;
        const auto time = static_cast<int>(cumulative_clause_counts_.size());
        time == 0 ? add_initial_state(counter) : add_step(time - 1, counter);
        cumulative_clause_counts_.push_back(counter.get_clause_count() +
                                            (time == 0 ? 0 : cumulative_clause_counts_.back()));
    }
    const auto clauses_per_step = static_cast<std::int64_t>(state_.clauses.size() + step_.clauses.size());
    return {get_variable_count(horizon),
            goal + (has_layers ? cumulative_clause_counts_[static_cast<std::size_t>(horizon)]
                               : cumulative_clause_counts_.front() + horizon * clauses_per_step)};
}

FormulaSize Formula::get_exported_size(int horizon) {
    const FormulaSize total = get_size(horizon);
    const std::int64_t state_count = options_.goal_variable ? horizon + 1LL : 0;
    return {total.variables - state_count,
            total.clauses - state_count * static_cast<std::int64_t>(goal_units_.size())};
}

void Formula::add_all(int horizon, ClauseSink& sink) {
    check_horizon(horizon);
    add_initial_state(sink);
    for (int time = 0; time < horizon; ++time) add_step(time, sink);
    add_goal(horizon, sink);
}

void Formula::add_goal(int horizon, ClauseSink& sink) const {
    for (const auto& [family, lit] : goal_units_) sink.add(family, lit.shift_by(horizon * get_period()));
}

void Formula::add_initial_state(ClauseSink& sink) {
    for (const FactId fact : task_.facts.get_ids()) {
        if (task_.is_derived(fact) || options_.drop == Family::Initial) continue;
        sink.add(Family::Initial, get_state_variables(0)[Literal(fact, task_.initial.holds(fact))]);
    }
    if (landmark_counter_) {
        for (const Lit pending : landmark_counter_->get_pending()) sink.add(Family::Landmark, pending);
    }
    add_state(0, sink);
}

void Formula::add_state(int time, ClauseSink& sink) {
    LayerRecorder layer(*this, time, sink);
    encoding_->add_state_layer(time, get_state_variables(time), layer);
    instantiate_template(state_, time, sink, layer.get_false_variables());
}

void Formula::add_step(int time, ClauseSink& sink) {
    LayerRecorder layer(*this, time, sink);
    encoding_->add_step_layer(time, get_actions(time), layer);
    instantiate_template(step_, time, sink, layer.get_false_variables());
    add_state(time + 1, sink);
}

void Formula::instantiate_template(const ClauseTemplate& clause_template, int time, ClauseSink& sink,
                                   const Bitset& false_variables) const {
    assert(time >= 0 && get_variable_count(time) <= INT32_MAX);
    const std::int32_t offset = time * get_period();
    const bool has_false_variables = !false_variables.get_words().empty();
    const auto is_satisfied = [&](Lit lit) {
        return !lit.is_positive() && lit.get_variable() <= get_period() &&
               false_variables.test(static_cast<std::size_t>(lit.get_variable()));
    };
    std::vector<Lit> shifted;
    for (const ClauseId id : clause_template.clauses.get_ids()) {
        const Clause clause = clause_template.clauses[id];
        check_limits();
        if (has_false_variables && std::ranges::any_of(clause, is_satisfied)) continue;
        if (shifted.size() < clause.size()) shifted.resize(clause.size());
        std::ranges::transform(clause, shifted.begin(), [&](Lit lit) { return lit.shift_by(offset); });
        sink.receive_clause(clause_template.families[id], {shifted.data(), clause.size()});
    }
}

GroundPlan Formula::read_plan(int horizon, const std::function<bool(Lit)>& is_true) const {
    GroundPlan plan;
    for (int time = 0; time < horizon; ++time) {
        for (const OpId op : order_) {
            if (!is_true(get_actions(time)[op])) continue;
            plan.ops.push_back(op);
            plan.steps.push_back(time);
        }
    }
    return plan;
}

std::string Formula::get_variable_name(Lit lit) const {
    const auto [kind, subject] = get_meaning(lit);
    const std::int32_t number = (lit.get_variable() - 1) % get_period() + 1;
    const auto format_head = [&](std::uint32_t axiom) {
        return task_.get_text(task_.axioms[AxiomId(axiom)].head);
    };
    switch (kind) {
        case VariableKind::Fact: return task_.get_text(FactId(subject));
        case VariableKind::Operator: return task_.get_text(OpId(subject));
        case VariableKind::Effect: {
            const ConditionalEffect& effect = task_.conditional_effects[EffectId(subject)];
            return std::format("fires#{}[{} gives {}]", number, task_.get_text(effect.op),
                               task_.get_text(effect.result));
        }
        case VariableKind::NoOp: return std::format("no-op[{}]", task_.get_text(FactId(subject)));
        case VariableKind::ChainAux:
            return std::format("broken#{}[{}]", number, task_.get_text(Literal(subject)));
        case VariableKind::IntermediateValue:
            return std::format("meanwhile#{}[{}]", number, task_.get_text(FactId(subject)));
        case VariableKind::AtMostOneAux: return std::format("taken#{}", number);
        case VariableKind::AxiomUsed: return std::format("rule#{}[{}]", number, format_head(subject));
        case VariableKind::RankBit:
            return std::format("rank-bit#{}[{}]", number, task_.get_text(FactId(subject)));
        case VariableKind::RankLess: return std::format("rank-less#{}[{}]", number, format_head(subject));
        case VariableKind::LexLeaderAux: return std::format("mirror#{}", number);
        case VariableKind::PendingLandmark: return std::format("pending#{}", number);
        case VariableKind::LandmarkCount: return std::format("pending-count#{}", number);
        case VariableKind::GoalReached: break;
    }
    return "goal-reached";
}

}  // namespace plansat
