// Translates finite-domain operators to adds and deletes. Assigning a variable deletes its possible previous
// values: one if a condition or a mutex group determines it, and otherwise all the others.
#include <algorithm>
#include <cassert>
#include <filesystem>
#include <format>

#include "formats/readers.hpp"
#include "formats/sas_fact_mapping.hpp"
#include "task/operator_builder.hpp"
#include "task/simulator.hpp"
#include "util/context.hpp"

namespace plansat::sas {
namespace {

/// An effect that is consistent with the precondition. `literals` is the part of `condition` that the
/// precondition does not imply.
struct ApplicableEffect {
    std::span<const ValueId> condition;
    ValueId value;
    std::vector<Literal> literals;
};

class TaskBuilder {
public:
    explicit TaskBuilder(const File& file) : file_(file), facts_(file, task_) {}

    Task run() {
        task_.operators.reserve(file_.effects.size());
        add_axioms();
        for (const OpId op : file_.effects.get_ids()) add_operator(op);
        append_literals(file_.goal, task_.goal);
        normalize(task_.goal);
        task_.initial = State(task_.facts.size());
        for (const Variable& variable : file_.variables) {
            if (const std::optional<Literal> literal = facts_.get_literal(variable.initial))
                task_.initial.set(*literal);
        }
        Simulator(task_).derive(task_.initial);
        return std::move(task_);
    }

private:
    Literal get_literal(ValueId value) const {
        assert(facts_.get_literal(value));
        return facts_.get_literal(value).value_or(Literal());
    }

    void append_literals(std::span<const ValueId> values, std::vector<Literal>& literals) const {
        for (const ValueId value : values) literals.push_back(get_literal(value));
    }

    /// Whether two conditions can hold together. A condition may also contradict itself.
    bool are_consistent(std::span<const ValueId> first, std::span<const ValueId> second) const {
        check_limits(20 + 20 * std::ssize(first));
        return std::ranges::all_of(first, [&](ValueId value) {
            const ValueId competitor = file_.find_value(second, file_.get_variable(value));
            return !competitor.is_valid() || competitor == value;
        });
    }

    void add_axioms() {
        const auto get_layer = [&](Assignment axiom) {
            return file_.variables[file_.get_variable(axiom.value)].layer;
        };
        std::vector<Assignment> axioms = file_.axioms;
        std::ranges::stable_sort(axioms, [&](Assignment a, Assignment b) {
            check_limits(20);
            return get_layer(a) < get_layer(b);
        });
        for (std::size_t i = 0; i < axioms.size(); ++i) {
            if (i > 0 && get_layer(axioms[i]) != get_layer(axioms[i - 1])) ++last_stratum_;
            std::vector<Literal> body;
            append_literals(file_.conditions[axioms[i].condition], body);
            if (normalize(body))
                task_.add_axiom({get_literal(axioms[i].value).get_fact(), last_stratum_}, body);
        }
    }

    void add_operator(OpId op) {
        precondition_ = file_.conditions[file_.preconditions[op]];
        if (!are_consistent(precondition_, precondition_)) return;
        unconditional_effects_.clear();
        conditional_effects_.clear();
        for (std::span<const Assignment> rest = file_.effects[op]; !rest.empty();) {
            std::size_t count = 1;
            while (count < rest.size() &&
                   file_.get_variable(rest[count].value) == file_.get_variable(rest[0].value))
                ++count;
            add_effects_on_variable(rest.first(count));
            rest = rest.subspan(count);
        }
        precondition_literals_.clear();
        append_literals(precondition_, precondition_literals_);
        normalize(precondition_literals_);
        normalize(unconditional_effects_);
        task_.add_operator({facts_.add_name(file_.operator_names[op]), file_.costs[op]},
                           precondition_literals_, unconditional_effects_);
        for (const auto& [condition, result] : conditional_effects_)
            task_.add_conditional_effect(condition, result);
    }

    void add_effects_on_variable(std::span<const Assignment> effects) {
        collect_applicable_effects(effects);
        const auto unconditional = std::ranges::find_if(
            applicable_effects_,
            [](const ApplicableEffect& candidate) { return candidate.literals.empty(); });
        if (unconditional != applicable_effects_.end())
            return append_results(*unconditional, unconditional_effects_);
        for (const ApplicableEffect& effect : applicable_effects_) {
            std::vector<Literal> results;
            append_results(effect, results);
            for (const Literal result : results) conditional_effects_.emplace_back(effect.literals, result);
        }
    }

    /// If several effects assign one variable simultaneously, the last takes precedence, as in Fast Downward.
    void collect_applicable_effects(std::span<const Assignment> effects) {
        applicable_effects_.clear();
        for (const Assignment assignment : effects) {
            ApplicableEffect effect{file_.conditions[assignment.condition], assignment.value, {}};
            if (!are_consistent(effect.condition, effect.condition) ||
                !are_consistent(effect.condition, precondition_))
                continue;
            for (const ValueId value : effect.condition) {
                if (!std::ranges::binary_search(precondition_, value))
                    effect.literals.push_back(get_literal(value));
            }
            normalize(effect.literals);
            applicable_effects_.push_back(std::move(effect));
        }
        const auto differs = [&](const ApplicableEffect& candidate) {
            return candidate.value != applicable_effects_.front().value;
        };
        if (std::ranges::none_of(applicable_effects_, differs)) return;
        std::vector<ApplicableEffect> guarded;
        for (std::size_t i = 0; i < applicable_effects_.size(); ++i) {
            ApplicableEffect effect = applicable_effects_[i];
            if (exclude_overriding_effects(std::span(applicable_effects_).subspan(i + 1), effect))
                guarded.push_back(std::move(effect));
        }
        applicable_effects_ = std::move(guarded);
    }

    /// Strengthens the condition of `effect` so that no `later` effect with another value fires with it.
    /// Returns whether the condition is still satisfiable.
    bool exclude_overriding_effects(std::span<const ApplicableEffect> later, ApplicableEffect& effect) {
        const std::vector<Literal> own_literals = effect.literals;
        for (const ApplicableEffect& competitor : later) {
            if (competitor.value == effect.value || !are_consistent(competitor.condition, effect.condition))
                continue;
            std::vector<Literal> extra;
            std::ranges::set_difference(competitor.literals, own_literals, std::back_inserter(extra));
            if (extra.empty()) return false;
            effect.literals.push_back(~make_conjunction(extra));
        }
        return normalize(effect.literals);
    }

    Literal make_conjunction(const std::vector<Literal>& literals) {
        if (literals.size() == 1) return literals.front();
        const auto [entry, is_new] = auxiliary_facts_.try_emplace(literals);
        if (is_new) {
            entry->second = facts_.add_fact(std::format("effect-condition-{}", auxiliary_facts_.size()),
                                            FactKind::Auxiliary);
            task_.add_axiom({entry->second, last_stratum_ + 1}, literals);
        }
        return make_positive(entry->second);
    }

    void append_results(const ApplicableEffect& effect, std::vector<Literal>& results) const {
        const VarId variable = file_.get_variable(effect.value);
        if (const std::optional<Literal> literal = facts_.get_literal(effect.value))
            results.push_back(*literal);
        if (facts_.is_binary(variable)) return;
        const auto delete_value = [&](ValueId value) {
            check_limits();
            const std::optional<Literal> literal = facts_.get_literal(value);
            if (literal && value != effect.value) results.push_back(~*literal);
        };
        for (const std::span<const ValueId> condition : {precondition_, effect.condition}) {
            if (const ValueId old_value = file_.find_value(condition, variable); old_value.is_valid())
                return delete_value(old_value);
        }
        if (facts_.excludes_all_atoms(precondition_, variable) ||
            facts_.excludes_all_atoms(effect.condition, variable)) {
            for (const ValueId value : facts_.get_non_atoms(variable)) delete_value(value);
        } else {
            for (const ValueId value : file_.variables[variable].values) delete_value(value);
        }
    }

    const File& file_;
    Task task_;
    FactMapping facts_;
    std::uint32_t last_stratum_ = 0;
    HashMap<std::vector<Literal>, FactId> auxiliary_facts_;

    // Buffers for the current operator.
    std::span<const ValueId> precondition_;
    std::vector<Literal> precondition_literals_;
    std::vector<ApplicableEffect> applicable_effects_;
    std::vector<Literal> unconditional_effects_;
    std::vector<std::pair<std::vector<Literal>, Literal>> conditional_effects_;
};

}  // namespace
}  // namespace plansat::sas

plansat::Task plansat::read_sas(const Source& source, Diagnostics& diagnostics) {
    const sas::File file = sas::parse_file(source, diagnostics);
    Task task = sas::TaskBuilder(file).run();
    task.name = std::filesystem::path(source.path).stem().string();
    return task;
}
