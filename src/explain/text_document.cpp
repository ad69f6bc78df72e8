#include "explain/text_document.hpp"

#include <cassert>
#include <format>

#include "util/text.hpp"

namespace plansat::explanation {
namespace {

constexpr std::size_t line_width = 100;

}  // namespace

void TextDocument::add_heading(std::string_view title) {
    if (!text_.empty()) add_blank_line();
    add_line(std::format("== {} ==", title));
}

void TextDocument::add_line(std::string_view text, std::size_t indent) {
    text_.append(indent, ' ').append(make_printable(text)) += '\n';
}

void TextDocument::add_wrapped_words(const std::vector<std::string>& words, std::size_t indent,
                                     std::size_t hanging_indent) {
    std::string current;
    for (const std::string& word : words) {
        if (!current.empty() && indent + current.size() + word.size() >= line_width) {
            add_line(std::exchange(current, {}), std::exchange(indent, hanging_indent));
        }
        current += current.empty() ? word : ' ' + word;
    }
    add_line(current, indent);
}

void TextDocument::add_paragraph(std::string_view text) {
    // A name in parentheses stays on one line.
    int depth = 0;
    std::vector<std::string> words(1);
    for (const char c : text) {
        depth += static_cast<int>(c == '(') - static_cast<int>(c == ')');
        if (c == ' ' && depth <= 0) {
            words.emplace_back();
        } else {
            words.back() += c;
        }
    }
    add_wrapped_words(words, 0, 0);
}

void TextDocument::add_names(std::string_view label, const NameList& list, std::size_t indent) {
    std::vector<std::string> words{std::string(label)};
    for (const std::string& name : list.items) words.push_back(words.size() < list.count ? name + ',' : name);
    if (list.count == 0) words.emplace_back("none");
    if (list.count > list.items.size()) {
        words.push_back(std::format("... and {} more", list.count - list.items.size()));
        is_truncated_ = true;
    }
    add_wrapped_words(words, indent, indent + 4);
}

void TextDocument::add_omitted_count(std::size_t count, std::size_t shown_count, std::size_t indent) {
    if (count <= shown_count) return;
    add_line(std::format("... and {} more", count - shown_count), indent);
    is_truncated_ = true;
}

void TextDocument::add_table(const std::vector<Row>& rows) {
    assert(!rows.empty());
    std::vector<std::size_t> widths(rows.front().size());
    for (const Row& row : rows) {
        assert(row.size() == widths.size());
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
    }
    for (const Row& row : rows) {
        std::string text = std::format("{:<{}}", row.front(), widths.front());
        for (std::size_t i = 1; i < row.size(); ++i) text += std::format("  {:>{}}", row[i], widths[i]);
        add_line(text, 2);
    }
}

}  // namespace plansat::explanation
