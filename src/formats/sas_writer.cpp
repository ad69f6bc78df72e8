#include <algorithm>
#include <format>
#include <limits>

#include "formats/append_integer.hpp"
#include "formats/sas_view.hpp"
#include "formats/writers.hpp"
#include "util/context.hpp"
#include "util/escapes.hpp"
#include "util/exception.hpp"
#include "util/hash.hpp"
#include "util/text.hpp"

namespace plansat {
namespace {

/// The buffer is a list of chunks of about this size, so that growing it never copies the whole file.
constexpr std::size_t sas_chunk_bytes = std::size_t{1} << 18U;

/// Readers trim a name and collapse its whitespace, so all whitespace is escaped except a single inner space.
std::string escape_sas_name(std::string_view original) {
    const std::string safe = make_printable(original);
    const std::string_view name = safe;
    if (name == "end_variable") return escape_bytes(name.substr(0, 1)).append(name.substr(1));
    std::string text;
    for (std::size_t i = 0; i < name.size();) {
        const std::string_view rest = name.substr(i);
        const bool is_separator = rest.front() == ' ' && i > 0 && rest.size() > 1 && text.back() != ' ';
        const std::size_t escaped_length = is_separator              ? 0
                                           : rest.starts_with("\\x") ? 1
                                                                     : get_whitespace_length(rest);
        if (escaped_length == 0) {
            text += rest.front();
        } else {
            text += escape_bytes(rest.substr(0, escaped_length));
        }
        i += std::max<std::size_t>(escaped_length, 1);
    }
    return text;
}

/// Equal for names that a reader of `f(a, b)` atoms may merge, such as `f(a)` and `f a`.
std::string strip_atom_punctuation(std::string name) {
    std::erase_if(name, [](char c) { return std::string_view(" (),").contains(c); });
    return name;
}

class SasWriter {
public:
    SasWriter(const Task& task, const Variables& variables,
              const std::function<void(std::string_view)>& write)
        : task_(task), view_(task, variables), write_(write), goal_(view_.to_assignments(task.goal)) {
        needs_constant_variable_ = !goal_ || goal_->empty();
        for (const OpId op : task.operators.get_ids()) {
            check_limits();
            needs_constant_variable_ = needs_constant_variable_ || is_no_op(op);
        }
        if (task.names->facts_in_parentheses) return;
        stripped_name_counts_.reserve(task.facts.size());
        for (const FactId fact : task.facts.get_ids()) {
            check_limits(200);
            ++stripped_name_counts_[strip_atom_punctuation(task.get_text(fact))];
        }
    }

    void write() {
        check_costs();
        check_operator_mutexes();
        write_line("begin_version\n3\nend_version\nbegin_metric");
        write_integers(task_.has_unit_costs() ? 0 : 1);
        write_line("end_metric");
        write_variables();
        write_mutex_groups();
        write_state();
        write_goal();
        write_operators();
        write_axioms();
        flush();
    }

private:
    void write_line(std::string_view text) {
        check_limits(50 + 5 * std::ssize(text));
        text_.append(text).push_back('\n');
        if (text_.size() < sas_chunk_bytes) return;
        full_chunks_.push_back(text_);
        text_.clear();
    }

    /// Writes the integers on one line, separated by spaces.
    template <class... Integers>
    void write_integers(Integers... values) {
        ((append_integer(text_, values), text_.push_back(' ')), ...);
        text_.pop_back();
        write_line({});
    }

    void write_assignments(std::span<const Assignment> assignments) {
        write_integers(assignments.size());
        for (const Assignment assignment : assignments)
            write_integers(assignment.variable.index(), assignment.value);
    }

    void flush() {
        for (std::string& chunk : full_chunks_) {
            check_limits(std::ssize(chunk));
            write_(std::exchange(chunk, {}));
        }
        full_chunks_.clear();
        write_(text_);
        text_.clear();
    }

    void check_costs() const {
        for (const OpId op : task_.operators.get_ids()) {
            check_limits();
            const Cost cost = task_.operators[op].cost;
            if (cost % cost_unit_ == 0 && cost / cost_unit_ <= std::numeric_limits<std::int32_t>::max())
                continue;
            throw Exception(ErrorKind::Unsupported,
                            std::format("a .sas file holds only whole costs below 2^31, but {} costs {}",
                                        task_.get_text(op), format_cost(cost, task_.cost_decimals)));
        }
    }

    void check_operator_mutexes() const {
        if (task_.operator_groups.empty()) return;
        const std::span<const OpId> group = task_.operator_groups[GroupId(0)];
        throw Exception(
            ErrorKind::Unsupported,
            std::format("a .sas file cannot hold operator mutexes, such as the one of {} and {}; use "
                        "--format json, or remove 'operator_mutexes' from the model",
                        task_.get_text(group[0]), task_.get_text(group[1])));
    }

    /// Whether the operator can apply, but changes no variable.
    bool is_no_op(OpId op) const {
        return std::ranges::none_of(task_.effects[op], &Literal::is_positive) && !view_.build_operator(op) &&
               view_.to_assignments(task_.preconditions[op]);
    }

    std::uint32_t get_constant_value() const { return goal_ ? 0 : 1; }

    /// Such as `on(a, b)`.
    std::string format_atom(FactId fact) const {
        const Names& names = *task_.names;
        if (!names.facts_in_parentheses) {
            std::string text = escape_sas_name(task_.get_text(fact));
            const std::string stripped = strip_atom_punctuation(task_.get_text(fact));
            if (text.ends_with(')') && (stripped.empty() || stripped_name_counts_.at(stripped) > 1))
                text.replace(text.size() - 1, 1, escape_bytes(")"));
            return text;
        }
        const std::span<const WordId> words = names.lists[task_.facts[fact].name];
        std::string text = escape_sas_name(names.words[words.front()]) + '(';
        for (std::size_t i = 1; i < words.size(); ++i)
            text += (i > 1 ? ", " : "") + escape_sas_name(names.words[words[i]]);
        return text + ')';
    }

    /// -1 for a basic fact. An axiom may negate only lower layers, so derived facts without axioms come
    /// first.
    IdVector<FactId, std::int64_t> compute_axiom_layers() const {
        IdVector<FactId, std::int64_t> layers(task_.facts.size(), -1);
        for (const Axiom& axiom : task_.axioms) layers[axiom.head] = axiom.stratum;
        bool has_underivable_fact = false;
        for (const FactId fact : task_.facts.get_ids())
            has_underivable_fact = has_underivable_fact || (task_.is_derived(fact) && layers[fact] < 0);
        for (const FactId fact : task_.facts.get_ids()) {
            if (has_underivable_fact && task_.is_derived(fact)) ++layers[fact];
        }
        return layers;
    }

    void write_variables() {
        const IdVector<FactId, std::int64_t> layers = compute_axiom_layers();
        write_integers(view_.get_ids().size() + (needs_constant_variable_ ? 1 : 0));
        for (const VarId variable : view_.get_ids()) {
            const std::span<const FactId> facts = view_.get_facts(variable);
            text_ += "begin_variable\nvar";
            write_integers(variable.index());
            write_integers(layers[facts.front()]);
            write_integers(view_.get_domain_size(variable));
            for (const FactId fact : facts) write_line("Atom " + format_atom(fact));
            if (view_.get_domain_size(variable) > facts.size()) {
                write_line(facts.size() == 1 ? "NegatedAtom " + format_atom(facts.front())
                                             : "<none of those>");
            }
            write_line("end_variable");
        }
        if (!needs_constant_variable_) return;
        write_line(std::format("begin_variable\nvar{}\n-1\n2", view_.get_ids().size()));
        write_line("Atom goal#possible()\nNegatedAtom goal#possible()\nend_variable");
    }

    /// A group within one variable is redundant, and is omitted.
    void write_mutex_groups() {
        std::vector<std::vector<Assignment>> groups;
        for (const GroupId group : task_.mutex_groups.get_ids()) {
            check_limits(200);
            std::vector<Assignment> values;
            for (const FactId fact : task_.mutex_groups[group])
                values.push_back(view_.to_assignment(make_positive(fact)));
            const auto differ = [](Assignment a, Assignment b) { return a.variable != b.variable; };
            if (std::ranges::adjacent_find(values, differ) != values.end()) {
                groups.push_back(std::move(values));
            }
        }
        write_integers(groups.size());
        for (const std::vector<Assignment>& group : groups) {
            write_line("begin_mutex_group");
            write_assignments(group);
            write_line("end_mutex_group");
        }
    }

    /// A derived variable's entry is its default value.
    void write_state() {
        write_line("begin_state");
        for (const VarId variable : view_.get_ids()) {
            write_integers(task_.is_derived(view_.get_facts(variable).front())
                               ? 1
                               : view_.get_value(task_.initial, variable));
        }
        if (needs_constant_variable_) write_integers(get_constant_value());
        write_line("end_state");
    }

    void write_goal() {
        write_line("begin_goal");
        write_assignments(
            goal_ && !goal_->empty() ? *goal_ : std::vector<Assignment>{{VarId(view_.get_ids().size()), 0}});
        write_line("end_goal");
    }

    void write_effect(const SasEffect& effect) {
        append_integer(text_, effect.conditions.size());
        for (const Assignment condition : effect.conditions) {
            append_integer(text_ += ' ', condition.variable.index());
            append_integer(text_ += ' ', condition.value);
        }
        text_ += ' ';
        write_integers(effect.variable.index(), effect.old_value ? std::int64_t{*effect.old_value} : -1,
                       effect.new_value);
    }

    /// The count precedes the operators but is known only after them, so they are buffered until the next
    /// `flush`.
    void write_operators() {
        flush();
        std::size_t count = 0;
        for (const OpId op : task_.operators.get_ids()) {
            check_limits();
            std::optional<SasOperator> view = view_.build_operator(op);
            if (!view) {
                std::optional<std::vector<Assignment>> prevail =
                    view_.to_assignments(task_.preconditions[op]);
                if (!prevail) continue;
                view = SasOperator{std::move(*prevail),
                                   {{VarId(view_.get_ids().size()), {}, get_constant_value()}}};
            }
            ++count;
            write_line("begin_operator");
            write_line(escape_sas_name(task_.names->get_text(task_.operators[op].name)));
            write_assignments(view->prevail);
            write_integers(view->effects.size());
            for (const SasEffect& effect : view->effects) write_effect(effect);
            write_integers(task_.operators[op].cost / cost_unit_);
            write_line("end_operator");
        }
        write_(std::format("{}\n", count));
    }

    void write_axioms() {
        flush();
        std::size_t count = 0;
        for (const AxiomId axiom : task_.axioms.get_ids()) {
            const std::optional<std::vector<Assignment>> body =
                view_.to_assignments(task_.axiom_bodies[axiom]);
            if (!body) continue;
            ++count;
            write_line("begin_rule");
            write_assignments(*body);
            write_integers(view_.to_assignment(make_positive(task_.axioms[axiom].head)).variable.index(), 1,
                           0);
            write_line("end_rule");
        }
        write_(std::format("{}\n", count));
    }

    const Task& task_;
    SasView view_;
    const std::function<void(std::string_view)>& write_;
    std::optional<std::vector<Assignment>> goal_;
    /// The format requires a variable, a consistent non-empty goal, and an effect for each operator. An extra
    /// variable that never changes supplies them.
    bool needs_constant_variable_ = false;
    HashMap<std::string, std::size_t> stripped_name_counts_;
    Cost cost_unit_ = get_unit_cost(task_.cost_decimals);
    std::vector<std::string> full_chunks_;
    std::string text_;  ///< follows `full_chunks_`
};

}  // namespace

void write_sas(const Task& task, const Variables& variables,
               const std::function<void(std::string_view)>& write) {
    SasWriter(task, variables, write).write();
}

}  // namespace plansat
