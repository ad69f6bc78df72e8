// The syntax tree of a PDDL file, stored in pre-order in one array, with every word interned in lower case.
#pragma once

#include <cassert>
#include <deque>
#include <string_view>

#include "util/checked_growth.hpp"
#include "util/hash.hpp"
#include "util/ids.hpp"
#include "util/source.hpp"

namespace plansat::pddl {

using Symbol = Id<struct SymbolTag>;

class SymbolTable {
public:
    Symbol find(std::string_view word) const {
        const auto found = ids_.find(word);
        return found == ids_.end() ? Symbol() : found->second;
    }
    /// `word` must not be in the table yet.
    Symbol add(std::string_view word) {
        assert(!find(word).is_valid());
        reserve_extra(texts_);
        reserve_entry(ids_);
        const Symbol symbol = texts_.add(storage_.emplace_back(word));
        ids_.emplace(texts_[symbol], symbol);
        return symbol;
    }
    Symbol intern(std::string_view word) {
        const Symbol existing = find(word);
        return existing.is_valid() ? existing : add(word);
    }
    std::string_view operator[](Symbol symbol) const { return texts_[symbol]; }

private:
    std::deque<std::string> storage_;
    IdVector<Symbol, std::string_view> texts_;
    HashMap<std::string_view, Symbol, std::hash<std::string_view>> ids_;
};

struct SyntaxNode {
    std::uint32_t offset = 0;
    Symbol symbol{};                 ///< invalid for a list
    std::uint32_t subtree_size = 1;  ///< including the node itself
};

struct SyntaxTree {
    std::shared_ptr<const Source> source;
    const SymbolTable* symbols = nullptr;
    std::vector<SyntaxNode> nodes{};
    /// The offsets of the sections whose parentheses do not match, in order.
    std::vector<std::uint32_t> malformed_sections{};
};

class ExprRange;

/// A word or a list.
class Expr {
public:
    Expr(const SyntaxTree* tree, const SyntaxNode* node) : tree_(tree), node_(node) {}

    bool is_word() const { return node_->symbol.is_valid(); }
    bool is_list() const { return !is_word(); }
    bool is_variable() const { return get_text().starts_with('?'); }
    Symbol get_symbol() const { return node_->symbol; }
    /// Empty for a list.
    std::string_view get_text() const {
        return is_word() ? (*tree_->symbols)[node_->symbol] : std::string_view();
    }
    /// The first word of a list; empty if there is none.
    std::string_view get_head() const {
        return node_->subtree_size > 1 ? Expr(tree_, node_ + 1).get_text() : std::string_view();
    }
    Position get_position() const { return {tree_->source.get(), node_->offset}; }
    const SyntaxTree& get_tree() const { return *tree_; }

    /// A word has no items.
    ExprRange get_items() const;
    /// The items after the head.
    ExprRange get_arguments() const;
    /// The word, or the start of the list, in quotes.
    std::string get_quoted_text() const;

    // An expression is its own iterator over its siblings.
    Expr operator*() const { return *this; }
    void operator++() {
        check_limits(work_per_node);
        node_ += node_->subtree_size;
    }
    bool operator==(const Expr& other) const { return node_ == other.node_; }

private:
    /// Every loop of the reader advances an `Expr`, so its `operator++` checks the limits for all of them.
    static constexpr Work work_per_node = 20;

    const SyntaxTree* tree_;
    const SyntaxNode* node_;
};

/// A range of consecutive siblings.
class ExprRange {
public:
    ExprRange(Expr first, Expr last) : first_(first), last_(last) {}

    Expr begin() const { return first_; }
    Expr end() const { return last_; }
    bool empty() const { return first_ == last_; }
    Expr front() const {
        assert(!empty());
        return first_;
    }
    /// Removes the first expression and returns it.
    Expr take_front() {
        const Expr taken = front();
        ++first_;
        return taken;
    }
    std::size_t size() const {
        std::size_t count = 0;
        for (ExprRange rest = *this; !rest.empty(); rest.take_front()) ++count;
        return count;
    }
    bool has_only_words() const {
        ExprRange rest = *this;
        while (!rest.empty() && rest.front().is_word()) rest.take_front();
        return rest.empty();
    }

private:
    Expr first_;
    Expr last_;
};

inline ExprRange Expr::get_items() const {
    return {{tree_, node_ + 1}, {tree_, node_ + node_->subtree_size}};
}

inline ExprRange Expr::get_arguments() const {
    ExprRange rest = get_items();
    if (!rest.empty()) rest.take_front();
    return rest;
}

}  // namespace plansat::pddl
