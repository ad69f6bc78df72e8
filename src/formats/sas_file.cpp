// The parser of Fast Downward's translator output, version 3. Counts in the file control the parsing, so the
// first error is fatal. No allocation is sized by such a count.
#include "formats/sas_file.hpp"

#include <algorithm>
#include <charconv>
#include <format>

#include "util/context.hpp"
#include "util/diagnostic_reporter.hpp"
#include "util/sorted.hpp"
#include "util/text.hpp"

namespace plansat::sas {
namespace {

constexpr std::int64_t supported_version = 3;
constexpr std::int64_t max_count = std::numeric_limits<std::int32_t>::max();

class FileParser {
public:
    FileParser(const Source& source, Diagnostics& diagnostics)
        : source_(source), reporter_(diagnostics), rest_(source.text) {}

    File run() {
        file_.conditions.finish_row();
        read_header();
        read_sequence("the number of variables", [&] { read_variable(); });
        read_sequence("the number of mutex groups", [&] { read_group(); });
        read_initial_state();
        expect_keyword("begin_goal");
        read_sequence("the number of goals",
                      [&] { file_.goal.push_back(read_value(read_variable_number())); });
        expect_keyword("end_goal");
        read_sequence("the number of operators", [&] { read_operator(); });
        read_sequence("the number of axioms", [&] { read_axiom(); });
        if (!read_word().empty()) fail_expected("the end of the file");
        return std::move(file_);
    }

private:
    [[noreturn]] void fail(const std::string& message) {
        reporter_.fail(get_position(source_, last_token_), message);
    }

    [[noreturn]] void fail_expected(std::string_view expected) {
        if (last_token_.empty())
            fail(std::format("the file ends where {} should follow; it may be truncated", expected));
        fail(std::format("expected {}, but found {}", expected, quote_text(last_token_)));
    }

    /// Consumes `length` bytes. At the end of the file, returns an empty view just after the last token.
    std::string_view consume(std::size_t length) {
        check_limits(20 + static_cast<Work>(length));
        last_token_ = length > 0 ? rest_.substr(0, length) : last_token_.substr(last_token_.size());
        rest_.remove_prefix(length);
        return last_token_;
    }

    void skip_whitespace() {
        if (rest_.starts_with('\n') || rest_.starts_with(' ')) rest_.remove_prefix(1);
        while (!rest_.empty() && rest_.front() <= ' ' && get_whitespace_length(rest_) > 0)
            rest_.remove_prefix(get_whitespace_length(rest_));
    }

    std::string_view read_word() {
        skip_whitespace();
        std::size_t length = 0;
        while (length < rest_.size() &&
               (rest_[length] > ' ' ||
                (rest_[length] != '\n' && get_whitespace_length(rest_.substr(length)) == 0)))
            ++length;
        return consume(length);
    }

    std::string_view read_name(std::string_view description) {
        skip_whitespace();
        const std::string_view name = consume(trim_whitespace(LineCursor(rest_).next()).size());
        if (name.empty() || name == "end_variable") fail_expected(description);
        const bool is_plain = std::ranges::all_of(name, [](char c) { return c >= ' ' && c < '\x7F'; });
        if (!is_plain && make_printable(name) != name)
            fail(std::format("the name {} is not plain text in UTF-8", quote_text(name)));
        return name;
    }

    void expect_keyword(std::string_view keyword) {
        if (read_word() != keyword) fail_expected(quote_text(keyword));
    }

    std::int64_t read_number(std::string_view description, std::int64_t min_value, std::int64_t max_value) {
        const std::string_view word = read_word();
        std::int64_t number = 0;
        const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
        if (word.empty() || end != word.data() + word.size()) fail_expected(description);
        if (error != std::errc() || number < min_value || number > max_value)
            fail_expected(std::format("{} from {} to {}", description, min_value, max_value));
        return number;
    }

    template <class Read>
    void read_sequence(std::string_view count, const Read& read) {
        for (std::int64_t remaining = read_number(count, 0, max_count); remaining > 0; --remaining) read();
    }

    VarId read_variable_number() {
        return VarId(static_cast<std::size_t>(read_number("a variable", 0, std::ssize(file_.variables) - 1)));
    }

    /// If `min_value` is -1, the number -1 yields an invalid id.
    ValueId read_value(VarId variable, std::int64_t min_value = 0) {
        const IdRange<ValueId> values = file_.variables[variable].values;
        const std::int64_t number =
            read_number("a value", min_value, static_cast<std::int64_t>(values.size()) - 1);
        return number < 0 ? ValueId() : ValueId((*values.begin()).index() + static_cast<std::size_t>(number));
    }

    void read_pairs(std::string_view count, std::vector<ValueId>& values) {
        values.clear();
        read_sequence(count, [&] { values.push_back(read_value(read_variable_number())); });
    }

    static std::span<const ValueId> make_sorted_set(std::vector<ValueId>& values) {
        sort_unique(values);
        return values;
    }

    ConditionId add_condition(std::vector<ValueId>& values) {
        return values.empty() ? ConditionId(0) : file_.conditions.add(make_sorted_set(values));
    }

    void read_header() {
        expect_keyword("begin_version");
        if (const std::int64_t version = read_number("a version", 0, max_count);
            version != supported_version) {
            fail(std::format("this is version {} of the .sas format; only version {} is read", version,
                             supported_version));
        }
        expect_keyword("end_version");
        expect_keyword("begin_metric");
        uses_costs_ = read_number("a metric flag", 0, 1) == 1;
        expect_keyword("end_metric");
    }

    void read_variable() {
        expect_keyword("begin_variable");
        Variable variable{.name = read_name("a variable's name")};
        variable.layer = read_number("an axiom layer", -1, max_count - 1);
        const auto size = static_cast<std::size_t>(read_number("a number of values", 1, max_count));
        if (variable.is_derived() && size != 2) fail_expected("2 values for a derived variable");
        const std::size_t first = file_.values.size();
        while (file_.values.size() < first + size)
            file_.values.add({read_name("a value's name"), VarId(file_.variables.size())});
        variable.values = {first, first + size};
        file_.variables.add(variable);
        expect_keyword("end_variable");
    }

    void read_group() {
        expect_keyword("begin_mutex_group");
        read_pairs("the size of the group", condition_);
        file_.declared_groups.add(make_sorted_set(condition_));
        expect_keyword("end_mutex_group");
    }

    void read_initial_state() {
        expect_keyword("begin_state");
        for (const VarId variable : file_.variables.get_ids())
            file_.variables[variable].initial = read_value(variable);
        expect_keyword("end_state");
    }

    void read_operator() {
        expect_keyword("begin_operator");
        file_.operator_names.add(read_name("an operator's name"));
        read_pairs("the number of prevail conditions", precondition_);
        effects_.clear();
        read_sequence("the number of effects", [&] { read_effect(); });
        const auto by_variable = [&](Assignment a, Assignment b) {
            return file_.get_variable(a.value) < file_.get_variable(b.value);
        };
        if (!std::ranges::is_sorted(effects_, by_variable)) std::ranges::stable_sort(effects_, by_variable);
        file_.effects.add(effects_);
        file_.preconditions.add(add_condition(precondition_));
        read_cost();
        expect_keyword("end_operator");
    }

    void read_cost() {
        const Cost cost = read_number("a non-negative cost", 0, INT64_MAX);
        file_.costs.add(uses_costs_ ? cost : 1);
        if (uses_costs_ || cost <= 1 || std::exchange(warned_of_costs_, true)) return;
        reporter_.warning(
            get_position(source_, last_token_),
            "operators have costs, but the metric flag is 0; assuming that every operator costs 1");
    }

    void read_effect() {
        read_pairs("the number of effect conditions", condition_);
        const VarId variable = read_variable_number();
        if (file_.variables[variable].is_derived()) {
            fail(std::format("an operator cannot change the derived variable {}",
                             quote_text(file_.variables[variable].name)));
        }
        if (const ValueId old_value = read_value(variable, -1); old_value.is_valid())
            precondition_.push_back(old_value);
        effects_.push_back({add_condition(condition_), read_value(variable)});
    }

    void read_axiom() {
        expect_keyword("begin_rule");
        read_pairs("the number of conditions", condition_);
        const VarId id = read_variable_number();
        const Variable& head = file_.variables[id];
        if (!head.is_derived())
            fail(std::format("an axiom sets {}, which is not a derived variable", quote_text(head.name)));
        read_value(id, -1);
        // Older translators add axioms for the default value, for use by heuristics. They derive nothing.
        if (const ValueId value = read_value(id); value != head.initial) {
            check_layers(head);
            file_.axioms.push_back({add_condition(condition_), value});
        }
        expect_keyword("end_rule");
    }

    void check_layers(const Variable& head) {
        for (const ValueId value : condition_) {
            const Variable& body_variable = file_.variables[file_.get_variable(value)];
            if (body_variable.layer < head.layer ||
                (body_variable.layer == head.layer && value != body_variable.initial))
                continue;
            fail(std::format("the axioms are not stratified: {} in layer {} depends on {}{} in layer {}",
                             quote_text(head.name), head.layer,
                             value == body_variable.initial ? "the default of " : "",
                             quote_text(body_variable.name), body_variable.layer));
        }
    }

    const Source& source_;
    DiagnosticReporter reporter_;
    std::string_view rest_;
    std::string_view last_token_ = rest_.substr(0, 0);
    File file_;
    bool uses_costs_ = false;
    bool warned_of_costs_ = false;
    std::vector<ValueId> condition_;
    std::vector<ValueId> precondition_;
    std::vector<Assignment> effects_;
};

}  // namespace

ValueId File::find_value(std::span<const ValueId> condition, VarId variable) const {
    const auto found = std::ranges::lower_bound(condition, *variables[variable].values.begin());
    return found != condition.end() && get_variable(*found) == variable ? *found : ValueId();
}

File parse_file(const Source& source, Diagnostics& diagnostics) {
    return FileParser(source, diagnostics).run();
}

}  // namespace plansat::sas
