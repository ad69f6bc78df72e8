#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "explain/task_views.hpp"

namespace plansat::explanation {

/// Text for a terminal. No name can put a control character into it.
class TextDocument {
public:
    using Row = std::vector<std::string>;

    void add_heading(std::string_view title);
    void add_blank_line() { text_ += '\n'; }
    void add_line(std::string_view text, std::size_t indent = 0);
    /// Wraps at spaces.
    void add_paragraph(std::string_view text);
    /// Wraps between the names, and ends with the number of omitted ones.
    void add_names(std::string_view label, const NameList& list, std::size_t indent = 0);
    /// Writes the number of omitted items, if `count` exceeds `shown_count`.
    void add_omitted_count(std::size_t count, std::size_t shown_count, std::size_t indent);
    /// The first column is flush left, the others flush right.
    void add_table(const std::vector<Row>& rows);

    bool is_truncated() const { return is_truncated_; }
    const std::string& get_text() const { return text_; }

private:
    void add_wrapped_words(const std::vector<std::string>& words, std::size_t indent,
                           std::size_t hanging_indent);

    std::string text_;
    bool is_truncated_ = false;
};

}  // namespace plansat::explanation
