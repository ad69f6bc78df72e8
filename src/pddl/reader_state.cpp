#include "pddl/reader_state.hpp"

#include <format>

#include "util/text.hpp"

namespace plansat::pddl {

void ReaderState::report_error(Expr expr, const std::string& message) {
    if (!is_muted) reporter.error(expr.get_position(), message);
}

void ReaderState::report_warning(Expr expr, const std::string& message) {
    if (!is_muted) reporter.warning(expr.get_position(), message);
}

void ReaderState::report_unsupported(Expr expr, const std::string& feature) {
    if (!is_muted) reporter.unsupported(expr.get_position(), feature);
}

void ReaderState::report_unexpected(Expr found, std::string_view description) {
    report_error(found, std::format("expected {}, but found {}", description, found.get_quoted_text()));
}

bool ReaderState::check_argument_count(Expr list, std::size_t count, std::string_view description) {
    const std::size_t found = list.get_arguments().size();
    if (found != count) {
        report_error(list, std::format("{} takes {}, but has {}", quote_text(list.get_head()), description,
                                       format_count(found, "part")));
    }
    return found == count;
}

std::optional<NumberLiteral> ReaderState::read_number(Expr word) {
    if (const std::optional<Decimal> value = parse_decimal(word.get_text()))
        return NumberLiteral{*value, word.get_position()};
    if (is_number(word.get_text())) {
        report_error(word, std::format("the number {} exceeds the limit of 128 bits and 36 decimals",
                                       word.get_quoted_text()));
    } else {
        report_unexpected(word, "a number such as 3 or 2.5");
    }
    return std::nullopt;
}

bool is_connective(std::string_view word) {
    return word == "and" || word == "or" || word == "not" || word == "imply" || word == "exists" ||
           word == "forall" || word == "when" || word == "=";
}

}  // namespace plansat::pddl
