// The `PlanSimulator` of a ground task. An operator is looked up by its exact name, or else ignoring spacing
// and letter case if that match is unique.
#include <algorithm>
#include <cassert>
#include <format>
#include <set>

#include "formats/plan_file.hpp"
#include "task/indexes.hpp"
#include "task/simulator.hpp"
#include "util/context.hpp"
#include "util/escapes.hpp"
#include "util/hash.hpp"
#include "util/suggestion.hpp"
#include "util/text.hpp"
#include "validation/plan_simulator.hpp"

namespace plansat {
namespace {

std::string normalize_spacing(std::string_view text) {
    std::string result;
    for (const std::string_view word : split_action_words(text)) result.append(word).push_back(' ');
    return result;
}

/// Removes the spaces after commas and opening parentheses.
std::string remove_inner_spaces(std::string_view text) {
    std::string result;
    for (const char c : text) {
        const bool follows_punctuation = !result.empty() && (result.back() == ',' || result.back() == '(');
        if (c != ' ' || !follows_punctuation) result += c;
    }
    return result;
}

AtomValue to_atom_value(Literal literal) { return {literal.get_fact().index(), literal.is_positive()}; }

class GroundSimulator final : public PlanSimulator {
public:
    explicit GroundSimulator(const Task& task) : task_(task), simulator_(task), state_(task.initial) {
        check_allocation(task.operators.size() * sizeof(std::pair<std::string, OpId>));
        by_name_.reserve(task.operators.size());
        previous_with_same_name_.reserve(task.operators.size());
        for (const OpId op : task.operators.get_ids()) {
            check_limits(300);
            previous_with_same_name_.add(std::exchange(by_name_[get_name(op)], op));
        }
    }

    bool is_action(std::string_view text) override {
        return by_name_.contains(std::string(text)) || (text.find_first_of("();") == std::string_view::npos &&
                                                        !find_normalized_matches(text).empty());
    }

    Selection select(std::string_view text) override {
        check_limits(300);
        auto exact = by_name_.find(std::string(text));
        if (exact == by_name_.end()) exact = by_name_.find(std::string(trim_whitespace(text)));
        // Another planner prints a name as the .sas file spells it.
        if (exact == by_name_.end()) exact = by_name_.find(unescape_name(trim_whitespace(text)));
        const std::vector<OpId> matches =
            exact != by_name_.end() ? std::vector{exact->second} : find_normalized_matches(text);
        if (matches.empty())
            return {.error_message =
                        std::format("{} is no operator of the task{}", quote_text(text), get_hint(text))};
        if (matches.size() > 1) {
            return {.error_message =
                        std::format("{} could be {} or {}; write the name exactly", quote_text(text),
                                    quote_text(get_name(matches[0])), quote_text(get_name(matches[1])))};
        }
        selected_.clear();
        for (OpId op = matches.front(); op.is_valid(); op = previous_with_same_name_[op])
            selected_.push_back(op);
        std::ranges::reverse(selected_);
        return {.action = task_.get_text(selected_.front()), .candidates = selected_.size()};
    }

    std::optional<Cost> get_cost(std::size_t candidate) override {
        const OpId op = selected_[candidate];
        return simulator_.is_applicable(state_, op) ? std::optional(task_.operators[op].cost) : std::nullopt;
    }

    std::string explain_inapplicability(std::size_t candidate) override {
        return std::format("the precondition {} does not hold",
                           find_unsatisfied(task_.preconditions[selected_[candidate]]).value_or(""));
    }

    void apply(std::size_t candidate) override { simulator_.apply(state_, selected_[candidate]); }
    std::optional<std::string> find_unsatisfied_goal() override { return find_unsatisfied(task_.goal); }

    std::vector<AtomValue> get_fired_effects(std::size_t candidate) override {
        return collect_effects(selected_[candidate], EffectScope::Fired);
    }
    std::vector<AtomValue> get_possible_effects(std::size_t candidate) override {
        return collect_effects(selected_[candidate], EffectScope::All);
    }

    std::vector<AtomValue> get_precondition_reads(std::size_t candidate) override {
        return expand_axioms({std::from_range, task_.preconditions[selected_[candidate]]});
    }
    std::vector<AtomValue> get_effect_condition_reads(std::size_t candidate, EffectScope scope) override {
        std::vector<Literal> literals;
        for (const EffectId effect : task_.get_conditional_effects(selected_[candidate])) {
            if (is_in_scope(effect, scope)) literals.append_range(task_.effect_conditions[effect]);
        }
        return expand_axioms(std::move(literals));
    }

    std::vector<AtomValue> get_required_preconditions(std::size_t candidate) override {
        return filter_basic(task_.preconditions[selected_[candidate]]);
    }
    std::vector<AtomValue> get_required_goals() override { return filter_basic(task_.goal); }

    std::span<const GroupId> get_operator_groups(std::size_t candidate) override {
        if (groups_by_operator_.empty())
            groups_by_operator_ = index_groups_by_member(task_.operator_groups, task_.operators.size());
        return groups_by_operator_[selected_[candidate]];
    }
    bool is_single_operator(std::size_t /*candidate*/) override { return true; }

    bool holds(AtomValue atom) const override { return state_.holds(FactId(atom.bit)) == atom.value; }
    void assign_atoms(std::span<const AtomValue> values) override {
        for (const AtomValue atom : values) state_.set(Literal(FactId(atom.bit), atom.value));
    }
    void derive_atoms() override { simulator_.derive(state_); }

    Snapshot save() const override { return {state_.get_words().begin(), state_.get_words().end()}; }
    void restore(const Snapshot& snapshot) override {
        assert(snapshot.size() == state_.get_words().size());
        check_limits(20 + std::ssize(snapshot));
        std::ranges::copy(snapshot, state_.get_words().begin());
    }
    std::string get_atom_text(std::size_t bit) const override {
        return task_.facts[FactId(bit)].kind == FactKind::Auxiliary ? "" : task_.get_text(FactId(bit));
    }

    int get_cost_decimals() const override { return task_.cost_decimals; }
    bool has_unit_costs() const override { return task_.has_unit_costs(); }

private:
    bool is_in_scope(EffectId effect, EffectScope scope) const {
        return scope == EffectScope::All || state_.holds(task_.effect_conditions[effect]);
    }

    std::vector<AtomValue> filter_basic(std::span<const Literal> literals) const {
        std::vector<AtomValue> values;
        for (const Literal literal : literals) {
            if (!task_.is_derived(literal.get_fact())) values.push_back(to_atom_value(literal));
        }
        return values;
    }

    std::vector<AtomValue> collect_effects(OpId op, EffectScope scope) const {
        std::vector<AtomValue> effects = filter_basic(task_.effects[op]);
        for (const EffectId effect : task_.get_conditional_effects(op)) {
            if (is_in_scope(effect, scope))
                effects.push_back(to_atom_value(task_.conditional_effects[effect].result));
        }
        return effects;
    }

    std::vector<AtomValue> expand_axioms(std::vector<Literal> literals) {
        if (axioms_by_head_.empty()) axioms_by_head_ = index_axioms_by_head(task_);
        std::set<Literal> seen(std::from_range, literals);
        for (std::size_t i = 0; i < literals.size(); ++i) {
            const Literal head = literals[i];
            for (const AxiomId axiom : axioms_by_head_[head.get_fact()]) {
                for (const Literal part : task_.axiom_bodies[axiom]) {
                    check_limits(100);
                    const Literal read = head.is_positive() ? part : ~part;
                    if (seen.insert(read).second) literals.push_back(read);
                }
            }
        }
        return filter_basic(literals);
    }

    std::string get_name(OpId op) const { return task_.names->get_text(task_.operators[op].name); }

    /// One operator for each name that matches `text` up to spacing and case. Matches in the same case take
    /// precedence.
    std::vector<OpId> find_normalized_matches(std::string_view text) {
        if (by_normalized_name_.empty()) {
            check_allocation(by_name_.size() * sizeof(std::pair<std::string, std::vector<OpId>>));
            by_normalized_name_.reserve(by_name_.size());
            for (const OpId op : task_.operators.get_ids()) {
                check_limits(1000);
                const std::string name = get_name(op);
                if (by_name_.at(name) == op)
                    by_normalized_name_[to_lower(normalize_spacing(name))].push_back(op);
            }
        }
        const std::string words = normalize_spacing(text);
        const auto found = by_normalized_name_.find(to_lower(words));
        if (found == by_normalized_name_.end()) return {};
        std::vector<OpId> same_case = found->second;
        std::erase_if(same_case, [&](OpId op) { return normalize_spacing(get_name(op)) != words; });
        return same_case.empty() ? found->second : same_case;
    }

    std::string get_hint(std::string_view text) const {
        Suggestion suggestion(remove_inner_spaces(trim_whitespace(text)));
        for (const OpId op : task_.operators.get_ids()) {
            check_limits(1000);
            suggestion.consider(get_name(op));
        }
        return suggestion.get_hint();
    }

    std::optional<std::string> find_unsatisfied(std::span<const Literal> literals) const {
        for (const Literal literal : literals) {
            if (!state_.holds(literal)) return task_.get_text(literal);
        }
        return std::nullopt;
    }

    const Task& task_;
    Simulator simulator_;
    State state_;
    HashMap<std::string, OpId> by_name_;  ///< the last operator of each name
    IdVector<OpId, OpId> previous_with_same_name_;
    HashMap<std::string, std::vector<OpId>> by_normalized_name_;
    std::vector<OpId> selected_;
    // Built on first use.
    JaggedArray<OpId, GroupId> groups_by_operator_;
    JaggedArray<FactId, AxiomId> axioms_by_head_;
};

}  // namespace

std::unique_ptr<PlanSimulator> make_plan_simulator(const Task& task) {
    return std::make_unique<GroundSimulator>(task);
}

}  // namespace plansat
