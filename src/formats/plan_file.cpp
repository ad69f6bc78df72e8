// A line is an optional label (`3.`, `0.001:`, `step 3:`), then actions such as `(move a b)` or `move(a, b)`,
// each with an optional `[duration]`, then an optional comment. An action may wrap onto further lines.
#include "formats/plan_file.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <deque>
#include <format>
#include <optional>

#include "util/context.hpp"
#include "util/decimal.hpp"
#include "util/diagnostic_reporter.hpp"
#include "util/text.hpp"

namespace plansat {
namespace {

constexpr std::size_t not_found = std::string_view::npos;

struct Label {
    bool present = false;
    std::optional<double> time{};  ///< only a number before a colon is a time
    /// `step 3:` numbers a step whose actions run in sequence. Madagascar's `STEP 3.10:` is its round 10.
    bool is_step_number = false;
    std::uint64_t round = 0;
};

struct ParsedAction {
    std::string text;
    Position position;
    Label label;
    std::optional<std::uint64_t> step_comment;  ///< N of the last `; step N`
};

template <class Number>
Number parse_number(std::string_view text) {
    Number number{};
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

bool consume_step_keyword(std::string_view& text) {
    if (to_lower(text.substr(0, 4)) != "step") return false;
    text = trim_whitespace(text.substr(4));
    return true;
}

Label consume_label(std::string_view& line) {
    std::string_view rest = line;
    Label label{.present = true, .is_step_number = consume_step_keyword(rest)};
    const std::string_view number = rest.substr(0, rest.find_first_not_of("0123456789."));
    if (!is_number(number)) return {};
    rest = trim_whitespace(rest.substr(number.size()));
    if (rest.starts_with(':')) {
        const std::size_t dot = label.is_step_number ? number.find('.') : not_found;
        label.time = parse_number<double>(number.substr(0, dot));
        if (dot != not_found) label.round = parse_number<std::uint64_t>(number.substr(dot + 1));
    }
    if (rest.starts_with(':') || rest.starts_with(')')) {
        rest = trim_whitespace(rest.substr(1));
    } else if (!number.ends_with('.') && !rest.starts_with('(')) {
        return {};
    }
    line = rest;
    return label;
}

/// N of a comment line `; step N`, which may continue after a punctuation mark.
std::optional<std::uint64_t> parse_step_comment(std::string_view line) {
    line = trim_whitespace(line.substr(std::min(line.find_first_not_of(";#/"), line.size())));
    if (!consume_step_keyword(line)) return std::nullopt;
    const std::string_view number = line.substr(0, line.find_first_not_of("0123456789"));
    const std::string_view rest = trim_whitespace(line.substr(number.size()));
    if (number.empty() || (!rest.empty() && std::isalpha(static_cast<unsigned char>(rest.front())) != 0))
        return std::nullopt;
    return parse_number<std::uint64_t>(number);
}

std::string_view strip_comment(std::string_view line) {
    return trim_whitespace(line.substr(0, line.find(';')));
}

std::size_t find_matching_parenthesis(std::string_view text, std::size_t opening) {
    std::size_t depth = 0;
    for (std::size_t i = opening; i < text.size(); ++i) {
        if (text[i] == '(') ++depth;
        if (text[i] == ')' && --depth == 0) return i;
    }
    return not_found;
}

/// Drops `[1.0]`, the duration in a time-stamped plan, or `(1)`, the cost in Fast Downward's log.
std::string_view strip_duration_or_cost(std::string_view text) {
    const std::size_t opening = text.find_last_of("([");
    if (opening == not_found || opening == 0 || text.back() != (text[opening] == '(' ? ')' : ']'))
        return text;
    if (text[opening] == '(' && text[opening - 1] != ' ') return text;
    const std::string_view inside = trim_whitespace(text.substr(opening + 1, text.size() - opening - 2));
    return is_number(inside) ? trim_whitespace(text.substr(0, opening)) : text;
}

class PlanReader {
public:
    PlanReader(const Source& source, const std::function<bool(std::string_view)>& is_action,
               Diagnostics& diagnostics)
        : source_(source), is_action_(is_action), reporter_(diagnostics), lines_(source.text) {}

    std::vector<PlanAction> run() {
        while (!lines_.done()) read_line(trim_whitespace(lines_.next()));
        reporter_.throw_on_errors();
        order_by_time();
        std::vector<PlanAction> plan;
        check_allocation(actions_.size() * sizeof(PlanAction));
        plan.reserve(actions_.size());
        for (std::size_t i = 0; i < actions_.size(); ++i) {
            check_limits();
            PlanAction& action = plan.emplace_back(std::move(actions_[i].text));
            if (i == 0) continue;
            const ParsedAction& current = actions_[i];
            const ParsedAction& previous = actions_[i - 1];
            const bool has_same_time = current.label.time && current.label.time == previous.label.time;
            action.is_simultaneous =
                has_same_time && !current.label.is_step_number && !previous.label.is_step_number;
            action.continues_step =
                current.step_comment ? current.step_comment == previous.step_comment : has_same_time;
        }
        // Unlike the destructor, this loop can be interrupted.
        for (; !actions_.empty(); actions_.pop_back()) check_limits();
        return plan;
    }

private:
    void add_action(std::string_view text, std::string_view origin) {
        actions_.push_back({std::string(text), get_position(source_, origin), label_, step_comment_});
    }

    void read_line(std::string_view line) {
        check_limits(100 + 10 * std::ssize(line));
        if (line.starts_with(';') || line.starts_with('#') || line.starts_with("//")) {
            if (const std::optional<std::uint64_t> number = parse_step_comment(line)) step_comment_ = number;
            return;
        }
        label_ = consume_label(line);
        if (try_read_exact_action(line)) return;
        line = strip_comment(line);
        if (line.empty() || try_read_exact_action(line)) return;
        const std::string_view bare = strip_duration_or_cost(line);
        if (bare.find_first_of("()") == not_found) return read_bare_words(bare);
        while (!line.empty()) line = read_action(line);
    }

    /// The names of a ground model may contain any text, including `;`, an unbalanced parenthesis or outer
    /// whitespace.
    bool try_read_exact_action(std::string_view line) {
        if (!line.starts_with('(') || !line.ends_with(')')) return false;
        const std::string_view inside = line.substr(1, line.size() - 2);
        if (!is_action_(inside)) return false;
        add_action(inside, inside);
        return true;
    }

    void read_bare_words(std::string_view line) {
        if (label_.present || is_action_(line)) {
            add_action(line, line);
        } else {
            report_syntax_error(line);
        }
    }

    /// Returns the rest of the line.
    std::string_view read_action(std::string_view line) {
        check_limits(300);
        const std::size_t opening = line.find_first_of("()");
        if (opening == not_found || line[opening] == ')' ||
            split_action_words(line.substr(0, opening)).size() > 1) {
            return report_syntax_error(line);
        }
        const std::size_t closing = find_matching_parenthesis(line, opening);
        std::string text(line.substr(0, closing == not_found ? not_found : closing + 1));
        const std::optional<std::string_view> rest =
            closing == not_found ? read_continuation(text) : line.substr(closing + 1);
        if (!rest) {
            reporter_.error(get_position(source_, line.substr(opening)), "this '(' is not closed");
            return {};
        }
        if (opening == 0) text = text.substr(1, text.size() - 2);
        if (split_action_words(text).empty()) return report_syntax_error(line);
        add_action(text, line);

        line = trim_whitespace(*rest);
        if (line.starts_with('[') && line.find(']') != not_found)
            line = trim_whitespace(line.substr(line.find(']') + 1));
        if (line.starts_with(',')) line = trim_whitespace(line.substr(1));
        return line.starts_with('#') || line.starts_with("//") ? std::string_view() : line;
    }

    /// Appends the next lines up to the `)` that closes `text`, and returns the rest of the last one. A `(`
    /// before that starts another action: then the `)` is missing, and no line is consumed.
    std::optional<std::string_view> read_continuation(std::string& text) {
        auto depth = std::ranges::count(text, '(') - std::ranges::count(text, ')');
        for (LineCursor lookahead = lines_; !lookahead.done();) {
            const std::string_view line = strip_comment(lookahead.next());
            check_limits(50 + 5 * std::ssize(line));
            text += ' ';
            for (std::size_t i = 0; i < line.size(); ++i) {
                if (line[i] == '(') return std::nullopt;
                text += line[i];
                if (line[i] != ')' || --depth > 0) continue;
                lines_ = lookahead;
                return line.substr(i + 1);
            }
        }
        return std::nullopt;
    }

    std::string_view report_syntax_error(std::string_view text) {
        reporter_.error(
            get_position(source_, text),
            std::format("cannot read {}: expected an action such as '(move a b)', or a comment that "
                        "starts with ';'",
                        quote_text(text)));
        return {};
    }

    void order_by_time() {
        const auto is_timed = [](const ParsedAction& action) {
            check_limits(10);
            return action.label.time.has_value();
        };
        const auto is_earlier = [](const ParsedAction& a, const ParsedAction& b) {
            check_limits(20);
            return std::pair(a.label.time, a.label.round) < std::pair(b.label.time, b.label.round);
        };
        if (!std::ranges::all_of(actions_, is_timed)) return;
        const auto first_unordered = std::ranges::is_sorted_until(actions_, is_earlier);
        if (first_unordered == actions_.end()) return;
        reporter_.warning(
            first_unordered->position,
            "the time stamps are not in order; assuming that they, not the lines, order the plan");
        std::ranges::stable_sort(actions_, is_earlier);
    }

    const Source& source_;
    const std::function<bool(std::string_view)>& is_action_;
    DiagnosticReporter reporter_;
    LineCursor lines_;
    Label label_;
    std::optional<std::uint64_t> step_comment_;
    std::deque<ParsedAction> actions_;  ///< grows without moving its elements
};

}  // namespace

std::vector<PlanAction> read_plan(const Source& source,
                                  const std::function<bool(std::string_view)>& is_action,
                                  Diagnostics& diagnostics) {
    return PlanReader(source, is_action, diagnostics).run();
}

std::vector<std::string_view> split_action_words(std::string_view text) {
    std::vector<std::string_view> words;
    std::size_t start = 0;
    for (std::size_t i = 0; i <= text.size();) {
        const bool is_punctuation = i == text.size() || text[i] == '(' || text[i] == ')' || text[i] == ',';
        const std::size_t separator_length = is_punctuation ? 1 : get_whitespace_length(text.substr(i));
        if (separator_length > 0 && i > start) words.push_back(text.substr(start, i - start));
        i += std::max<std::size_t>(separator_length, 1);
        if (separator_length > 0) start = i;
    }
    return words;
}

}  // namespace plansat
