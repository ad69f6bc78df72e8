// The ground model. Its mutex groups are true invariants by construction: the initial state is checked, and
// an operator that adds a member deletes whichever other member may hold.
#include <algorithm>
#include <array>
#include <filesystem>
#include <format>

#include "formats/json_tree.hpp"
#include "formats/readers.hpp"
#include "util/context.hpp"
#include "util/decimal.hpp"
#include "util/hash.hpp"
#include "util/suggestion.hpp"
#include "util/text.hpp"

namespace plansat {
namespace {

using JsonKind = JsonValue::Kind;

/// The required keys come first.
constexpr std::array<std::string_view, 7> model_keys{
    "propositions", "init", "goal", "operators", "name", "proposition_mutexes", "operator_mutexes"};
constexpr std::size_t required_model_keys = 4;
constexpr std::array<std::string_view, 5> operator_keys{"name", "pre", "add", "del", "cost"};
constexpr std::size_t required_operator_keys = 3;

template <class I>
struct SymbolTable {
    std::string_view kind;
    IdVector<I, std::string_view> names{};
    HashMap<std::string_view, I, std::hash<std::string_view>> ids{};
    IdVector<I, const JsonValue*>
        last_list{};  ///< the last list that contained the name, to detect duplicates
};

class ModelReader {
public:
    ModelReader(const Source& source, Diagnostics& diagnostics) : source_(source), reporter_(diagnostics) {}

    Task run() {
        const JsonValue root = parse_json(source_, reporter_, arena_);
        const auto [propositions, init, goal, operators, name, fact_groups, operator_groups] =
            get_fields(root, "the model", model_keys, required_model_keys);
        if (propositions == nullptr || !check_kind(*propositions, JsonKind::Array, "a list of names"))
            reporter_.throw_on_errors();
        task_.name = name != nullptr && check_kind(*name, JsonKind::String, "a name")
                         ? std::string(name->text)
                         : std::filesystem::path(source_.path).stem().string();
        names_->facts_in_parentheses = false;
        task_.names = names_;
        reserve_names(propositions->items.size(), operators != nullptr ? operators->items.size() : 0);
        for (const JsonValue& item : get_items(propositions, "a list of names"))
            task_.facts.add({declare_name(facts_, item)});
        read_fact_groups(fact_groups);
        read_initial_state(init);
        for (const FactId fact : resolve_names(facts_, goal)) task_.goal.push_back(make_positive(fact));
        std::ranges::sort(task_.goal);
        for (const JsonValue& item : get_items(operators, "a list of operators")) read_operator(item);
        for (const JsonValue& item : get_items(operator_groups, "a list of groups")) {
            const std::vector<OpId> group = resolve_names(operators_, &item);
            if (group.size() > 1) task_.operator_groups.add(group);
        }
        scale_costs();
        reporter_.throw_on_errors();
        return std::move(task_);
    }

private:
    /// Avoids rehashing and reallocation, which cannot be interrupted.
    void reserve_names(std::size_t fact_count, std::size_t operator_count) {
        check_allocation((fact_count + operator_count) *
                         (sizeof(std::string) + 2 * sizeof(std::string_view)));
        names_->words.reserve(fact_count + operator_count);
        facts_.ids.reserve(fact_count);
        operators_.ids.reserve(operator_count);
        task_.operators.reserve(operator_count);
        costs_.reserve(operator_count);
    }

    void report_error(const JsonValue& value, const std::string& message) {
        reporter_.error({&source_, value.offset}, message);
    }

    void report_mismatch(const JsonValue& value, std::string_view expected) {
        std::string found =
            value.kind == JsonKind::String ? "the string " + quote_text(value.text) : std::string(value.text);
        if (value.kind == JsonKind::Object) found = "an object";
        if (value.kind == JsonKind::Array) found = "a list";
        report_error(value, std::format("expected {}, but found {}", expected, found));
    }

    bool check_kind(const JsonValue& value, JsonKind kind, std::string_view expected) {
        if (value.kind != kind) report_mismatch(value, expected);
        return value.kind == kind;
    }

    std::span<const JsonValue> get_items(const JsonValue* list, std::string_view expected) {
        if (list == nullptr || !check_kind(*list, JsonKind::Array, expected)) return {};
        return list->items;
    }

    template <std::size_t N>
    std::array<const JsonValue*, N> get_fields(const JsonValue& object, std::string_view owner,
                                               const std::array<std::string_view, N>& keys,
                                               std::size_t required) {
        std::array<const JsonValue*, N> fields{};
        if (object.kind != JsonKind::Object) {
            report_mismatch(object, std::format("{} as an object", owner));
            return fields;
        }
        for (std::size_t i = 0; i < object.items.size(); i += 2) {
            const JsonValue& key = object.items[i];
            const auto index = static_cast<std::size_t>(std::ranges::find(keys, key.text) - keys.begin());
            if (index == N) {
                report_error(key, std::format("unknown key {} in {}{}", quote_text(key.text), owner,
                                              suggest_correction(key.text, keys)));
            } else if (std::exchange(fields[index], &object.items[i + 1]) != nullptr) {
                report_error(key, std::format("the key {} is repeated", quote_text(key.text)));
            }
        }
        for (std::size_t i = 0; i < required; ++i) {
            if (fields[i] == nullptr)
                report_error(object, std::format("{} lacks the key '{}'", owner, keys[i]));
        }
        return fields;
    }

    template <class I>
    NameId declare_name(SymbolTable<I>& symbols, const JsonValue& name) {
        check_limits(300);
        const I id = symbols.names.add(name.text);
        symbols.last_list.add(nullptr);
        if (check_kind(name, JsonKind::String, "a name")) {
            if (trim_whitespace(name.text).empty() || make_printable(name.text) != name.text) {
                report_error(name, std::format("the name {} is blank or contains a control character",
                                               quote_text(name.text)));
            }
            if (!symbols.ids.emplace(name.text, id).second) {
                report_error(name,
                             std::format("the {} {} is declared twice", symbols.kind, quote_text(name.text)));
            }
        }
        return names_->add(std::string(name.text));
    }

    template <class I>
    std::vector<I> resolve_names(SymbolTable<I>& symbols, const JsonValue* list) {
        std::vector<I> ids;

        for (const JsonValue& name : get_items(list, "a list of names")) {
            check_limits(100);
            if (!check_kind(name, JsonKind::String, "a name")) continue;
            const auto found = symbols.ids.find(name.text);
            if (found == symbols.ids.end()) {
                report_undeclared(name, symbols.kind, symbols.names);
            } else if (std::exchange(symbols.last_list[found->second], list) != list) {
                ids.push_back(found->second);
            } else {
                report_error(name, std::format("{} is repeated in this list", quote_text(name.text)));
            }
        }
        return ids;
    }

    void report_undeclared(const JsonValue& name, std::string_view kind,
                           std::span<const std::string_view> symbols) {
        if (reporter_.is_full(Severity::Error)) return;
        const auto [entry, is_new] = hints_.try_emplace({kind, name.text});
        if (is_new) entry->second = suggest_correction(name.text, symbols);
        report_error(name, std::format("undeclared {} {}{}", kind, quote_text(name.text), entry->second));
    }

    void read_fact_groups(const JsonValue* groups) {
        groups_by_fact_.resize(task_.facts.size());
        for (const JsonValue& item : get_items(groups, "a list of groups")) {
            check_limits();
            std::vector<FactId> members = resolve_names(facts_, &item);
            if (members.size() < 2) continue;
            std::ranges::sort(members);
            const GroupId group = task_.mutex_groups.add(members);
            for (const FactId fact : members) groups_by_fact_[fact].push_back(group);
        }
    }

    /// Reports each mutex pair of `facts`: the adds of the operator `name`, or the initial state if `name` is
    /// null.
    void check_compatible(std::span<const FactId> facts, const JsonValue* list, const JsonValue* name) {
        if (facts.size() < 2) return;
        HashMap<GroupId, FactId> group_members;
        for (const FactId fact : facts) {
            for (const GroupId group : groups_by_fact_[fact]) {
                const FactId other = group_members.emplace(group, fact).first->second;
                if (other == fact) continue;
                const std::string owner =
                    name != nullptr ? "the operator " + quote_text(name->text) : "the initial state";
                report_error(*list,
                             std::format("{} makes both {} and {} true, but they exclude each other", owner,
                                         quote_text(facts_.names[other]), quote_text(facts_.names[fact])));
            }
        }
    }

    void read_initial_state(const JsonValue* list) {
        const std::vector<FactId> facts = resolve_names(facts_, list);
        check_compatible(facts, list, nullptr);
        task_.initial = State(task_.facts.size());
        for (const FactId fact : facts) task_.initial.set(make_positive(fact));
    }

    void read_operator(const JsonValue& object) {
        check_limits(300);
        const auto [name, pre, add, del, cost] =
            get_fields(object, "an operator", operator_keys, required_operator_keys);
        const std::vector<FactId> required = resolve_names(facts_, pre);
        const std::vector<FactId> added = resolve_names(facts_, add);
        const std::vector<FactId> deleted = resolve_names(facts_, del);
        if (name == nullptr) return;
        check_compatible(added, add, name);
        std::vector<Literal> precondition;
        precondition.reserve(required.size());
        for (const FactId fact : required) precondition.push_back(make_positive(fact));
        std::ranges::sort(precondition);
        task_.add_operator({declare_name(operators_, *name)}, precondition,
                           compute_effects(required, added, deleted));
        costs_.add(
            {cost != nullptr ? read_cost(*cost, name->text) : Decimal{1, 0}, cost != nullptr ? cost : name});
    }

    std::vector<Literal> compute_effects(std::span<const FactId> required, std::span<const FactId> added,
                                         std::span<const FactId> deleted) const {
        HashMap<GroupId, FactId> required_members;
        for (const FactId fact : required) {
            for (const GroupId group : groups_by_fact_[fact]) required_members.emplace(group, fact);
        }
        std::vector<Literal> effect;
        for (const FactId fact : deleted) effect.push_back(make_negative(fact));
        for (const FactId fact : added) {
            effect.push_back(make_positive(fact));
            for (const GroupId group : groups_by_fact_[fact]) {
                const auto known = required_members.find(group);
                const std::span<const FactId> mutex_facts = known != required_members.end()
                                                                ? std::span(&std::as_const(known->second), 1)
                                                                : task_.mutex_groups[group];
                check_limits(50 * std::ssize(mutex_facts));
                for (const FactId mutex_fact : mutex_facts) effect.push_back(make_negative(mutex_fact));
            }
        }
        // A fact's positive literal sorts first, so an add overrides a delete.
        std::ranges::sort(effect);
        effect.erase(std::unique(effect.begin(), effect.end(),
                                 [](Literal a, Literal b) { return a.get_fact() == b.get_fact(); }),
                     effect.end());
        return effect;
    }

    Decimal read_cost(const JsonValue& value, std::string_view owner) {
        if (!check_kind(value, JsonKind::Number, "a number")) return {};
        const std::optional<Decimal> cost = parse_decimal(value.text);
        if (!cost) {
            report_error(value, std::format("the cost {} is past the limit of 128 bits and 36 decimals",
                                            quote_text(value.text)));
        } else if (cost->digits < 0) {
            report_error(value, std::format("{} has the negative cost {}", quote_text(owner), value.text));
        }
        return cost.value_or(Decimal());
    }

    void scale_costs() {
        for (const auto& [cost, location] : costs_)
            task_.cost_decimals = std::max(task_.cost_decimals, cost.decimals);
        for (const OpId op : costs_.get_ids()) {
            check_limits();
            const std::optional<Cost> cost = costs_[op].first.scale_to(task_.cost_decimals);
            if (!cost)
                report_error(
                    *costs_[op].second,
                    "this cost, with the decimals that the task needs, is past the limit of 128 bits");
            task_.operators[op].cost = cost.value_or(0);
        }
    }

    const Source& source_;
    DiagnosticReporter reporter_;
    std::pmr::monotonic_buffer_resource arena_;
    Task task_;
    std::shared_ptr<Names> names_ = std::make_shared<Names>();
    SymbolTable<FactId> facts_{"proposition"};
    SymbolTable<OpId> operators_{"operator"};
    IdVector<FactId, std::vector<GroupId>> groups_by_fact_;
    IdVector<OpId, std::pair<Decimal, const JsonValue*>> costs_;
    std::map<std::pair<std::string_view, std::string_view>, std::string> hints_;
};

}  // namespace

Task read_json_model(const Source& source, Diagnostics& diagnostics) {
    return ModelReader(source, diagnostics).run();
}

}  // namespace plansat
