// Parses PDDL text into nested lists. Keywords such as `(:action` and `:effect` belong at known depths, so
// they locate a missing or extra parenthesis before the end of the file.
#include "pddl/parser.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <format>
#include <optional>
#include <utility>

#include "util/checked_growth.hpp"
#include "util/source.hpp"
#include "util/text.hpp"

namespace plansat::pddl {
namespace {

/// The number of open lists, the file itself included, directly inside each construct.
constexpr std::size_t file_depth = 1;
constexpr std::size_t define_depth = 2;
constexpr std::size_t section_depth = 3;

constexpr std::array<std::string_view, 12> anchor_sections{
    ":requirements", ":types",  ":constants", ":predicates", ":functions", ":action",
    ":derived",      ":domain", ":objects",   ":init",       ":goal",      ":metric"};

bool is_action_field(std::string_view word) {
    return word == ":parameters" || word == ":precondition" || word == ":effect";
}

/// Whether `list` has more arguments than its head allows, which is the symptom of a missing `)`.
bool has_excess_arguments(Expr list) {
    const std::string_view head = list.get_head();
    const ExprRange arguments = list.get_arguments();
    if (head.empty() || head == "and" || head == "or" || head.starts_with(':')) return false;
    if (head == "not") return arguments.size() > 1;
    for (const std::string_view binary : {"when", "imply", "forall", "exists", "=", "increase"}) {
        if (head == binary) return arguments.size() > 2;
    }
    for (const Expr argument : arguments) {
        if (argument.is_list() && argument.get_head() != "either") return true;
    }
    return false;
}

/// The first list in post-order for which `has_excess_arguments` is true.
std::optional<Expr> find_excess_arguments(Expr list) {
    for (const Expr item : list.get_items()) {
        if (const std::optional<Expr> found = find_excess_arguments(item)) return found;
    }
    return has_excess_arguments(list) ? std::optional(list) : std::nullopt;
}

class Parser {
public:
    Parser(std::shared_ptr<const Source> source, SymbolTable& symbols, DiagnosticReporter& reporter)
        : tree_{std::move(source), &symbols},
          text_(tree_.source->text),
          symbols_(symbols),
          reporter_(reporter) {}

    SyntaxTree parse_file() {
        tree_.nodes.reserve(text_.size() / typical_token_bytes);
        open_list();
        for (skip_whitespace(); offset_ < text_.size(); skip_whitespace()) {
            check_limits();
            if (text_[offset_] == '(') {
                read_opening();
            } else if (text_[offset_] == ')') {
                read_closing();
            } else if (is_at_fence()) {
                skip_fence();
            } else {
                read_word();
            }
        }
        if (open_lists_.size() > file_depth) recover_unclosed_lists(file_depth, "the end of the file");
        close_list();
        return std::move(tree_);
    }

private:
    static constexpr std::size_t typical_token_bytes = 5;

    Position make_position(std::size_t offset) const {
        return {tree_.source.get(), static_cast<std::uint32_t>(offset)};
    }
    Expr make_expr(std::size_t node) const { return {&tree_, &tree_.nodes[node]}; }
    /// The first word of a list that may still be open.
    std::string_view get_list_head(std::size_t node) const {
        return node + 1 < tree_.nodes.size() ? make_expr(node + 1).get_text() : std::string_view();
    }

    void skip_whitespace() {
        while (offset_ < text_.size()) {
            check_limits(1);
            const char character = text_[offset_];
            if (character == ' ' || character == '\n') {
                ++offset_;
            } else if (character == ';') {
                offset_ = std::min(text_.find('\n', offset_), text_.size());
            } else if (const std::size_t length =
                           is_printable_ascii(character) ? 0 : get_whitespace_length(text_.substr(offset_))) {
                offset_ += length;
            } else {
                return;
            }
        }
    }

    bool is_at_fence() const {
        const std::string_view rest = text_.substr(offset_);
        return open_lists_.size() <= define_depth && (rest.starts_with("```") || rest.starts_with("~~~"));
    }

    /// Skips a Markdown code fence and its language tag.
    void skip_fence() {
        if (!std::exchange(has_fence_, true))
            reporter_.warning(make_position(offset_), "ignoring the Markdown code fence");
        offset_ = std::min(text_.find_first_of("\n()", offset_), text_.size());
    }

    static bool is_printable_ascii(char character) { return character > ' ' && character < '\x7F'; }

    /// Reads the word at `offset_` into `word_`. It is empty at a parenthesis.
    void scan_word() {
        word_.clear();
        for (; offset_ < text_.size(); ++offset_) {
            const char character = text_[offset_];
            if (character == ' ' || character == '(' || character == ')' || character == ';' ||
                (character == '?' && !word_.empty()))
                return;
            if (!is_printable_ascii(character)) {
                if (get_whitespace_length(text_.substr(offset_)) > 0) return;
                if (static_cast<unsigned char>(character) < 0x80) {
                    reporter_.fail(make_position(offset_),
                                   std::format("unexpected control byte 0x{:02x}; a PDDL file "
                                               "is plain text, in UTF-8",
                                               int{character}));
                }
            }
            word_ += to_lower(character);
        }
    }

    void add_word(std::size_t offset) {
        Symbol symbol = symbols_.find(word_);
        if (!symbol.is_valid()) {
            if (!is_utf8(word_)) {
                reporter_.error(
                    make_position(offset),
                    std::format("the name {} is not UTF-8; save the file as UTF-8", quote_text(word_)));
            }
            symbol = symbols_.add(word_);
        }
        push_checked(tree_.nodes, {static_cast<std::uint32_t>(offset), symbol});
    }

    void read_word() {
        const std::size_t start = offset_;
        scan_word();
        assert(!word_.empty());
        if (word_.front() == ':' && is_action_field(word_)) recover_field_depth();
        add_word(start);
    }

    void read_opening() {
        const std::size_t opening = offset_++;
        skip_whitespace();
        const std::size_t start = offset_;
        scan_word();
        if (word_.starts_with(':') || open_lists_.size() <= define_depth) recover_section_depth(opening);
        if (open_lists_.size() > max_nesting) {
            reporter_.fail(make_position(opening), "the parentheses exceed the nesting limit of 1,000");
        }
        open_list(opening);
        if (!word_.empty()) add_word(start);
    }

    void read_closing() {
        if (open_lists_.size() == file_depth) {
            if (!consume_surplus_closing())
                reporter_.error(make_position(offset_), "this ')' closes nothing");
        } else {
            if (open_lists_.size() <= section_depth)
                last_closed_[open_lists_.size() - define_depth] = {open_lists_.back(), offset_};
            close_list();
        }
        ++offset_;
    }

    void open_list(std::size_t offset = 0) {
        open_lists_.push_back(tree_.nodes.size());
        push_checked(tree_.nodes, {static_cast<std::uint32_t>(offset)});
    }

    void close_list() {
        assert(!open_lists_.empty());
        tree_.nodes[open_lists_.back()].subtree_size =
            static_cast<std::uint32_t>(tree_.nodes.size() - open_lists_.back());
        open_lists_.pop_back();
    }

    /// Corrects the nesting depth before a list that starts at the offset `opening`, and whose head is
    /// `word_`.
    void recover_section_depth(std::size_t opening) {
        if (std::ranges::contains(anchor_sections, word_)) {
            if (open_lists_.size() > define_depth)
                recover_unclosed_lists(define_depth, std::format("'({}'", word_));
            if (open_lists_.size() == file_depth) reopen_list("define");
        } else if (open_lists_.size() == define_depth && !word_.starts_with(':')) {
            for (const char* section : {":predicates", ":init", ":goal"}) reopen_list(section);
            reopen_list(":action", word_ == "and" ? std::optional(opening) : std::nullopt);
        }
    }

    /// Corrects the nesting depth before a field of an action.
    void recover_field_depth() {
        if (open_lists_.size() == define_depth) reopen_list(":action");
        if (open_lists_.size() > section_depth && get_list_head(open_lists_[define_depth]) == ":action") {
            recover_unclosed_lists(section_depth, quote_text(word_));
        }
    }

    /// Undoes the preceding `)` if it closed a list that starts with `head`. `next_conjunction` is the offset
    /// of an `(and` that follows it.
    void reopen_list(std::string_view head, std::optional<std::size_t> next_conjunction = {}) {
        if (open_lists_.size() > define_depth) return;
        const ClosedList closed = last_closed_[open_lists_.size() - file_depth];
        if (closed.node == 0 || get_list_head(closed.node) != head) return;
        if (closed.node + tree_.nodes[closed.node].subtree_size != tree_.nodes.size()) return;
        const ActionItems items = head == ":action" ? scan_action(closed.node) : ActionItems();
        if (consume_surplus_closing()) {
            // The unkeyed list that this `)` belongs to has been reported.
        } else if (items.unkeyed_list) {
            report_unkeyed_list(tree_.nodes[*items.unkeyed_list].offset, get_list_head(*items.unkeyed_list),
                                closed.node);
        } else if (next_conjunction && !items.ends_with_key) {
            report_unkeyed_list(*next_conjunction, word_, closed.node);
        } else {
            reporter_.error(
                make_position(closed.offset),
                std::format("this ')' ends {} before {}; there is one ')' too many here or earlier",
                            describe_list(closed.node), quote_text(word_)));
        }
        open_lists_.push_back(closed.node);
        if (open_lists_.size() == section_depth) mark_malformed(closed.node);
    }

    void recover_unclosed_lists(std::size_t depth, const std::string& next) {
        assert(open_lists_.size() > depth);
        const std::size_t innermost = open_lists_.back();
        const bool in_section = open_lists_.size() >= section_depth;
        // If the last section lacks a `)`, it has consumed the `)` of the definition.
        const std::size_t section =
            in_section ? open_lists_[define_depth] : std::max(last_closed_[1].node, innermost);
        const std::size_t unclosed_node = depth == section_depth ? open_lists_[depth] : section;
        while (open_lists_.size() > depth) close_list();
        if (depth == section_depth && scan_action(section).unkeyed_list == unclosed_node) {
            report_unkeyed_list(tree_.nodes[unclosed_node].offset, get_list_head(unclosed_node), section);
            mark_malformed(section);
            ++surplus_closing_count_;
            return;
        }

        const std::optional<Expr> oversized_list = in_section || section != innermost
                                                       ? find_excess_arguments(make_expr(unclosed_node))
                                                       : std::nullopt;
        std::string name = oversized_list ? oversized_list->get_quoted_text() : describe_list(innermost);
        if (in_section || oversized_list) mark_malformed(section);
        if (oversized_list || (in_section && innermost != section))
            name.append(" in ").append(describe_list(section));
        reporter_.error(oversized_list.value_or(make_expr(innermost)).get_position(),
                        std::format("{} is not closed: a ')' is missing before {}", name, next));
    }

    struct ActionItems {
        std::optional<std::size_t> unkeyed_list;  ///< the first list that is not the value of a key
        bool ends_with_key = false;
    };

    /// All items of the action, which is the last section so far, must be closed.
    ActionItems scan_action(std::size_t action) const {
        ActionItems items;
        for (std::size_t node = action + 1; node < tree_.nodes.size();
             node += tree_.nodes[node].subtree_size) {
            if (make_expr(node).is_list() && !items.ends_with_key && !items.unkeyed_list)
                items.unkeyed_list = node;
            items.ends_with_key = make_expr(node).get_text().starts_with(':');
        }
        return items;
    }

    void report_unkeyed_list(std::size_t offset, std::string_view head, std::size_t action) {
        if (std::exchange(last_unkeyed_offset_, offset) == offset) return;
        reporter_.error(
            make_position(offset),
            std::format(
                "{} in {} follows no key such as ':effect'; remove it, or move it into the list before it",
                quote_text(std::format("({}", head)), describe_list(action)));
    }

    /// Returns whether an extra `)` may belong to an unkeyed list that error recovery closed early.
    bool consume_surplus_closing() {
        if (surplus_closing_count_ == 0) return false;
        --surplus_closing_count_;
        return true;
    }

    void mark_malformed(std::size_t section) {
        tree_.malformed_sections.push_back(tree_.nodes[section].offset);
    }

    std::string describe_list(std::size_t node) const {
        if (get_list_head(node) == ":action" && !get_list_head(node + 1).empty())
            return "action " + quote_text(get_list_head(node + 1));
        return quote_text(std::format("({}", get_list_head(node)));
    }

    struct ClosedList {
        std::size_t node = 0;
        std::size_t offset = 0;
    };

    SyntaxTree tree_;
    std::string_view text_;
    SymbolTable& symbols_;
    DiagnosticReporter& reporter_;
    std::size_t offset_ = 0;
    std::string word_;
    bool has_fence_ = false;
    std::size_t last_unkeyed_offset_ = 0;
    std::size_t surplus_closing_count_ = 0;
    std::vector<std::size_t> open_lists_;
    std::array<ClosedList, 2> last_closed_;  ///< the last definition and the last section
};

}  // namespace

std::string Expr::get_quoted_text() const {
    return quote_text(is_word() ? std::string(get_text()) : std::format("({}", get_head()));
}

SyntaxTree parse_source(std::shared_ptr<const Source> source, SymbolTable& symbols,
                        DiagnosticReporter& reporter) {
    return Parser(std::move(source), symbols, reporter).parse_file();
}

}  // namespace plansat::pddl
