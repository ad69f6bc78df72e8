#include "pddl/types.hpp"

#include <algorithm>
#include <format>

#include "pddl/requirements.hpp"
#include "util/checked_growth.hpp"
#include "util/text.hpp"

namespace plansat::pddl {
namespace {

/// A name without any dash that was written next to it.
struct Word {
    Symbol symbol;
    Expr expr;
};

/// Some names and the type after their dash: none, one, or the members of an `either`.
struct NameGroup {
    std::vector<Word> names;
    std::vector<Word> types;
};

std::vector<Word> read_type_words(ReaderState& state, Expr type) {
    if (type.is_word()) return {{type.get_symbol(), type}};
    std::vector<Word> words;
    if (type.get_head() == "either" && !type.get_arguments().empty() &&
        type.get_arguments().has_only_words()) {
        for (const Expr member : type.get_arguments()) words.push_back({member.get_symbol(), member});
    } else {
        state.report_unexpected(type, "a type or '(either TYPE ...)'");
    }
    return words;
}

Word strip_dash(ReaderState& state, Expr word, bool is_leading_dash) {
    const std::string_view name = word.get_text().substr(is_leading_dash ? 1 : 0, word.get_text().size() - 1);
    state.report_warning(word, std::format("reading {} as '{}{}{}'", word.get_quoted_text(),
                                           is_leading_dash ? "- " : "", name, is_leading_dash ? "" : " -"));
    return {state.symbols.intern(name), word};
}

/// A name may end in a dash, so `a- t` declares a type only if `t` is one.
bool has_trailing_type_dash(const ReaderState& state, Expr word, ExprRange rest) {
    return word.get_text().ends_with('-') && !rest.empty() &&
           (state.types[rest.front().get_symbol()].is_valid() || rest.front().get_head() == "either");
}

std::vector<NameGroup> split_typed_list(ReaderState& state, ExprRange items) {
    std::vector<NameGroup> groups(1);
    while (!items.empty()) {
        const Expr item = items.take_front();
        NameGroup& group = groups.back();
        if (item.is_list()) {
            const std::string feature = describe_unsupported_feature(item.get_head());
            feature.empty() ? state.report_unexpected(item, "a name")
                            : state.report_unsupported(item, feature);
            continue;
        }
        if (item.get_text() == "-") {
            if (items.empty()) {
                state.report_error(item, "expected a type after '-'");
                break;
            }
            group.types = read_type_words(state, items.take_front());
        } else if (item.get_text().starts_with('-') && !is_number(item.get_text())) {
            group.types = {strip_dash(state, item, true)};
        } else if (has_trailing_type_dash(state, item, items)) {
            group.names.push_back(strip_dash(state, item, false));
            group.types = read_type_words(state, items.take_front());
        } else {
            push_checked(group.names, {item.get_symbol(), item});
            continue;
        }
        record_feature_use(state, Feature::Typing, item);
        push_checked(groups, {});
    }
    return groups;
}

TypeId declare_type(ReaderState& state, Symbol name) {
    if (!state.types[name].is_valid()) {
        state.types.set(name, state.task.types.add({std::string(state.symbols[name]), {}}));
        state.type_hierarchy.emplace_back();
    }
    return state.types[name];
}

TypeId resolve_type(ReaderState& state, std::span<const Word> words) {
    if (words.empty()) return object_type;
    std::vector<TypeId> members;
    std::string name = "(either";
    for (const Word& word : words) {
        if (const TypeId type = state.types[word.symbol]; type.is_valid()) {
            members.push_back(type);
            name.append(" ").append(state.symbols[word.symbol]);
        } else {
            state.report_undeclared("type", word.symbol, word.expr, state.task.types);
        }
    }
    if (members.size() < words.size()) return {};
    if (members.size() == 1) return members.front();
    const TypeId either = declare_type(state, state.symbols.intern(name + ')'));
    state.type_hierarchy[either].members = std::move(members);
    return either;
}

bool check_name(ReaderState& state, const Word& word, NameKind kind) {
    check_limits();
    const std::string_view text = state.symbols[word.symbol];
    if (text.starts_with('?') != (kind == NameKind::Variable) || text == "?" || text.starts_with(':')) {
        state.report_unexpected(word.expr, kind == NameKind::Variable ? "a variable such as '?x'" : "a name");
        return false;
    }
    if (text.ends_with(',')) {
        state.report_warning(word.expr,
                             std::format("the comma is read as a part of the name {}; PDDL separates "
                                         "names by spaces",
                                         quote_text(text)));
    }
    return true;
}

const std::vector<TypeId>& get_ancestors(ReaderState& state, TypeId type) {
    std::vector<TypeId>& found = state.type_hierarchy[type].ancestors;
    if (!found.empty()) return found;
    HashSet<TypeId> seen;
    const auto visit = [&](TypeId related_type) {
        check_limits();
        if (seen.insert(related_type).second) found.push_back(related_type);
    };
    visit(type);
    visit(object_type);
    for (const TypeId member : state.type_hierarchy[type].members) visit(member);
    for (std::size_t i = 0; i < found.size(); ++i) {
        for (const TypeId parent : state.type_hierarchy[found[i]].parents) visit(parent);
    }
    std::ranges::sort(found);
    return found;
}

void link_to_parents(ReaderState& state, const NameGroup& group) {
    for (const Word& parent : group.types) {
        if (!check_name(state, parent, NameKind::Constant)) continue;
        if (!state.types[parent.symbol].is_valid()) {
            state.report_warning(parent.expr,
                                 std::format("the parent type {} is not declared; assuming that it is "
                                             "a subtype of 'object'",
                                             quote_text(state.symbols[parent.symbol])));
        }
        const TypeId id = declare_type(state, parent.symbol);
        for (const Word& child : group.names) {
            const TypeId type = state.types[child.symbol];
            if (type.is_valid() && type != id) state.type_hierarchy[type].parents.push_back(id);
        }
    }
}

void warn_about_type_cycle(ReaderState& state, const NameGroup& group) {
    for (const Word& parent : group.types) {
        for (const Word& child : group.names) {
            check_limits();
            const TypeId parent_type = state.types[parent.symbol];
            const TypeId child_type = state.types[child.symbol];
            if (!parent_type.is_valid() || !child_type.is_valid() || parent_type == child_type ||
                !is_subtype(state, parent_type, child_type))
                continue;
            state.report_warning(child.expr,
                                 std::format("the types {} and {} are subtypes of each other; assuming "
                                             "that they have the same objects",
                                             quote_text(state.symbols[child.symbol]),
                                             quote_text(state.symbols[parent.symbol])));
        }
    }
}

}  // namespace

std::vector<TypedName> read_typed_names(ReaderState& state, ExprRange items, NameKind kind) {
    std::vector<TypedName> names;
    for (const NameGroup& group : split_typed_list(state, items)) {
        const TypeId type = resolve_type(state, group.types);
        for (const Word& word : group.names) {
            if (check_name(state, word, kind)) push_checked(names, {word.symbol, word.expr, type});
        }
    }
    return names;
}

void read_types(ReaderState& state, std::span<const Expr> sections) {
    declare_type(state, state.symbols.intern("object"));
    std::vector<NameGroup> groups;
    for (const Expr section : sections) {
        if (!section.get_arguments().empty()) record_feature_use(state, Feature::Typing, section);
        for (NameGroup& group : split_typed_list(state, section.get_arguments()))
            groups.push_back(std::move(group));
    }
    for (const NameGroup& group : groups) {
        for (const Word& word : group.names) {
            if (check_name(state, word, NameKind::Constant)) declare_type(state, word.symbol);
        }
    }
    for (const NameGroup& group : groups) link_to_parents(state, group);
    for (const NameGroup& group : groups) warn_about_type_cycle(state, group);
}

bool is_subtype(ReaderState& state, TypeId type, TypeId expected_type) {
    if (type == expected_type || expected_type == object_type || !type.is_valid() ||
        !expected_type.is_valid())
        return true;
    const std::vector<TypeId>& ancestors = get_ancestors(state, type);
    const auto is_ancestor = [&](TypeId related_type) {
        return std::ranges::binary_search(ancestors, related_type);
    };
    const std::vector<TypeId>& members = state.type_hierarchy[expected_type].members;
    return is_ancestor(expected_type) || std::ranges::any_of(members, is_ancestor);
}

void assign_objects_to_types(ReaderState& state) {
    IdVector<TypeId, Type>& types = state.task.types;
    for (const ObjectId object : state.task.objects.get_ids()) {
        const TypeId declared_type = state.object_types[object];
        for (const TypeId type :
             get_ancestors(state, declared_type.is_valid() ? declared_type : object_type)) {
            check_limits(10);
            push_checked(types[type].objects, object);
        }
    }
    for (const TypeId type : types.get_ids()) {
        if (state.type_hierarchy[type].members.empty()) continue;
        std::vector<ObjectId>& objects = types[type].objects;
        for (const TypeId member : state.type_hierarchy[type].members) {
            // `inplace_merge` is linear, and both ranges are sorted.
            const auto old_size = std::ssize(objects);
            append_checked(objects, types[member].objects);
            std::ranges::inplace_merge(objects, objects.begin() + old_size);
        }
        objects.erase(std::ranges::unique(objects).begin(), objects.end());
    }
}

}  // namespace plansat::pddl
