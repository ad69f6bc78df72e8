// Objects, predicates and functions.
#include <format>

#include "pddl/requirements.hpp"
#include "pddl/sections.hpp"
#include "pddl/types.hpp"
#include "util/checked_growth.hpp"
#include "util/text.hpp"

namespace plansat::pddl {
namespace {

void redeclare_object(ReaderState& state, const TypedName& redeclaration) {
    TypeId& type = state.object_types[state.objects[redeclaration.name]];
    if (!type.is_valid() || !redeclaration.type.is_valid()) return;
    const std::string name = quote_text(state.symbols[redeclaration.name]);
    const auto get_type_name = [&](TypeId id) { return quote_text(state.task.types[id].name); };
    if (!is_subtype(state, type, redeclaration.type)) {
        if (!is_subtype(state, redeclaration.type, type)) {
            return state.report_error(redeclaration.expr,
                                      std::format("the object {} is declared twice, as {} and as {}", name,
                                                  get_type_name(type), get_type_name(redeclaration.type)));
        }
        type = redeclaration.type;
    }
    state.report_warning(
        redeclaration.expr,
        std::format("{} is declared twice; assuming one object, of type {}", name, get_type_name(type)));
}

/// The parameter types of `(name ?x - t ...)`.
std::optional<std::vector<TypeId>> read_signature(ReaderState& state, Expr declaration,
                                                  std::string_view description) {
    const std::string_view name = declaration.get_head();
    if (name.empty() || name.starts_with('?') || name.starts_with(':')) {
        const std::string feature = describe_unsupported_feature(name);
        feature.empty() ? state.report_unexpected(declaration, description)
                        : state.report_unsupported(declaration, feature);
        return std::nullopt;
    }
    std::vector<TypeId> types;
    for (const TypedName& typed_name :
         read_typed_names(state, declaration.get_arguments(), NameKind::Variable)) {
        types.push_back(typed_name.type);
    }
    return types;
}

void report_redeclaration(ReaderState& state, Expr declaration, std::size_t arity, std::size_t first_arity) {
    const std::string name = quote_text(declaration.get_head());
    if (arity == first_arity) {
        state.report_warning(declaration,
                             std::format("{} is declared twice; assuming that both are the same", name));
    } else {
        state.report_error(declaration, std::format("{} is declared twice, with {} and with {}", name,
                                                    format_count(first_arity, "parameter"), arity));
    }
}

void declare_function(ReaderState& state, Expr declaration) {
    const auto types = read_signature(state, declaration, "a function such as '(distance ?a ?b)'");
    if (!types) return;
    const Symbol name = declaration.get_items().front().get_symbol();
    if (const FunctionId existing = state.functions[name]; existing.is_valid()) {
        return report_redeclaration(state, declaration, types->size(), state.task.functions[existing].arity);
    }
    state.functions.set(
        name, state.task.functions.add({std::string(declaration.get_head()), types->size(), {}, {}}));
    state.function_values.emplace_back();
}

}  // namespace

void read_objects(ReaderState& state, Expr section) {
    for (const TypedName& typed_name : read_typed_names(state, section.get_arguments(), NameKind::Constant)) {
        if (state.objects[typed_name.name].is_valid()) {
            check_limits();
            redeclare_object(state, typed_name);
            continue;
        }
        const std::string name(state.symbols[typed_name.name]);
        check_limits();
        reserve_extra(state.task.objects);
        state.objects.set(typed_name.name, state.task.objects.add({name, typed_name.expr.get_position()}));
        push_checked(state.object_types, typed_name.type);
    }
}

void read_predicates(ReaderState& state, Expr section) {
    for (const Expr declaration : section.get_arguments()) {
        auto types = read_signature(state, declaration, "a predicate such as '(on ?x ?y)'");
        if (!types) continue;
        const Expr name = declaration.get_items().front();
        if (is_connective(name.get_text())) {
            state.report_error(
                name, std::format("{} is a keyword and cannot name a predicate", name.get_quoted_text()));
        } else if (const PredicateId existing = state.predicates[name.get_symbol()]; existing.is_valid()) {
            report_redeclaration(state, declaration, types->size(),
                                 state.task.predicates[existing].parameters.size());
        } else {
            reserve_extra(state.task.predicates);
            state.predicates.set(
                name.get_symbol(),
                state.task.predicates.add(
                    {std::string(name.get_text()), name.get_position(), std::move(*types), {}, {}}));
        }
    }
}

void read_functions(ReaderState& state, Expr section) {
    for (ExprRange items = section.get_arguments(); !items.empty();) {
        const Expr item = items.take_front();
        if (!item.get_text().starts_with('-')) {
            declare_function(state, item);
            continue;
        }
        const std::string_view type = item.get_text() == "-" && !items.empty() ? items.take_front().get_text()
                                                                               : item.get_text().substr(1);
        if (type == "number") continue;
        if (state.types[state.symbols.find(type)].is_valid()) {
            state.report_unsupported(
                item, std::format("an object fluent (a function of type {})", quote_text(type)));
        } else {
            state.report_error(item, std::format("expected 'number' as the type of a function, but found {}",
                                                 quote_text(type)));
        }
    }
}

}  // namespace plansat::pddl
