#include "cnf/maxsat_answer.hpp"

#include <charconv>
#include <format>

#include "util/context.hpp"

namespace plansat {
namespace {

class MaxSatAnswerReader {
public:
    MaxSatAnswerReader(std::istream& in, const std::string& name, std::int64_t variable_count)
        : lines_(in, name), variable_count_(variable_count) {}

    Answer read() {
        while (lines_.read_line()) dispatch_line();
        if (!result_)
            lines_.fail("no result: expected a line 's OPTIMUM FOUND' or 's SATISFIABLE', or Z3's 'sat'");
        if (result_ == SatResult::Unsat && has_values_)
            lines_.fail("the answer is 'unsatisfiable', but it gives values");
        if (result_ == SatResult::Sat && !has_values_ && variable_count_ > 0)
            lines_.fail("the answer is 'satisfiable', but it gives no values");
        if (has_z3_values_) set_omitted_variables_false();
        // An anytime solver may print its best model with `s UNKNOWN`.
        return {has_values_ ? SatResult::Sat : *result_, std::move(model_),
                is_optimal_ ? objective_value_ : std::nullopt};
    }

private:
    void dispatch_line() {
        const std::string_view first = lines_.read_word();
        if (first == "v") {
            read_value_line();
        } else if (first == "o") {
            objective_value_ = lines_.read_int64();
            is_model_complete_ = true;
        } else if (first == "s") {
            is_optimal_ = lines_.consume_word("OPTIMUM");
            set_result(is_optimal_ ? SatResult::Sat : parse_result(lines_.read_word()));
        } else if (first == "(define-fun") {
            read_z3_definition();
        } else if (lines_.get_remainder().empty()) {
            if (first == "sat") set_result(SatResult::Sat);
            if (first == "unsat") set_result(SatResult::Unsat);
            if (first == "unknown" || first == "timeout") set_result(SatResult::Unknown);
        }
    }

    void set_result(std::optional<SatResult> result) {
        if (!result) lines_.fail("expected OPTIMUM FOUND, SATISFIABLE, UNSATISFIABLE or UNKNOWN after 's'");
        if (result_ && (result_ == SatResult::Unsat) != (result == SatResult::Unsat))
            lines_.fail("this result contradicts an earlier result line");
        result_ = result;
        is_model_complete_ = true;
    }

    void read_value_line() {
        const std::string_view text = lines_.get_remainder();
        const bool is_binary = text.find_first_not_of("01") == std::string_view::npos;
        if (is_model_complete_) {
            model_ = {};
            is_model_complete_ = false;
            // The first line determines the form, since a later `v 10` is valid in both.
            is_bit_string_ = is_binary && (text.size() > 1 || variable_count_ == 1);
        }
        has_values_ = true;
        if (!is_bit_string_) {
            read_values(lines_, model_, is_model_complete_);
            return;
        }
        if (!is_binary) lines_.fail("expected only 0 and 1 in the values of a 0/1 string");
        if (std::ssize(text) > INT32_MAX - model_.get_max_variable())
            lines_.fail("the number of values is past the limit of 2^31 - 1");
        for (const char bit : text) {
            check_limits(5);
            const Lit lit(model_.get_max_variable() + 1);
            model_.set(bit == '1' ? lit : ~lit);
        }
        is_model_complete_ = model_.get_max_variable() >= variable_count_;
    }

    /// `(define-fun k!7 () Bool true)` sets variable 7. Other names are Z3's auxiliary variables.
    void read_z3_definition() {
        const std::string_view name = lines_.read_word();
        if (!name.starts_with("k!")) return;
        std::int32_t variable = 0;
        const auto [end, error] = std::from_chars(name.data() + 2, name.data() + name.size(), variable);
        if (error != std::errc() || end != name.data() + name.size() || variable <= 0) return;
        if (!lines_.consume_word("()") || !lines_.consume_word("Bool")) return;
        if (lines_.get_remainder().empty()) lines_.read_line();
        const bool is_true = lines_.consume_word("true)");
        if (!is_true && !lines_.consume_word("false)"))
            lines_.fail(std::format("expected 'true)' or 'false)' as the value of variable {}", variable));
        model_.set(Lit(is_true ? variable : -variable));
        has_values_ = has_z3_values_ = true;
    }

    /// Z3 omits the variables that its model leaves at their default, which is false.
    void set_omitted_variables_false() {
        for (auto variable = static_cast<std::int32_t>(variable_count_); variable > 0; --variable) {
            check_limits(5);
            if (!model_.holds(Lit(variable))) model_.set(Lit(-variable));
        }
    }

    LineReader lines_;
    std::int64_t variable_count_;
    std::optional<SatResult> result_;
    std::optional<std::int64_t> objective_value_;
    Model model_;
    bool is_optimal_ = false;
    bool has_values_ = false;
    bool has_z3_values_ = false;
    bool is_model_complete_ = true;  ///< the next `v` line starts another model
    bool is_bit_string_ = false;
};

}  // namespace

Answer read_maxsat_answer(std::istream& in, const std::string& name, std::int64_t variable_count) {
    return MaxSatAnswerReader(in, name, variable_count).read();
}

}  // namespace plansat
