#include <algorithm>
#include <format>

#include <nlohmann/json.hpp>

#include "formats/writers.hpp"
#include "task/mutex_lookup.hpp"
#include "util/context.hpp"
#include "util/exception.hpp"
#include "util/hash.hpp"
#include "util/text.hpp"

namespace plansat {
namespace {

[[noreturn]] void throw_unsupported_in_json(const std::string& feature, const std::string& example) {
    throw Exception(
        ErrorKind::Unsupported,
        std::format("a .json model cannot hold {}, such as {}; use --format sas", feature, example));
}

std::string to_json_string(const std::string& text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

void check_is_strips(const Task& task) {
    for (const FactId fact : task.facts.get_ids()) {
        if (task.facts[fact].kind == FactKind::Derived)
            throw_unsupported_in_json("derived predicates", task.get_text(fact));
    }
    if (!task.conditional_effects.empty()) {
        throw_unsupported_in_json("conditional effects",
                                  "those of " + task.get_text(task.conditional_effects.front().op));
    }
    const auto check = [&](std::span<const Literal> literals, const auto& describe_owner) {
        for (const Literal literal : literals) {
            check_limits(20);
            if (task.is_derived(literal.get_fact()))
                throw_unsupported_in_json("disjunctions", "the one in " + describe_owner());
            if (!literal.is_positive())
                throw_unsupported_in_json("negative conditions",
                                          task.get_text(literal) + " in " + describe_owner());
        }
    };
    check(task.goal, [] { return std::string("the goal"); });
    for (const OpId op : task.operators.get_ids())
        check(task.preconditions[op], [&] { return task.get_text(op); });
}

/// The names of `ids` as JSON strings. Throws if two are equal.
template <class I, class GetName>
IdVector<I, std::string> make_json_names(IdRange<I> ids, const std::string& duplicate_description,
                                         const GetName& get_name) {
    IdVector<I, std::string> names;
    check_allocation(ids.size() * (sizeof(std::string) + sizeof(std::string_view)));
    names.reserve(ids.size());
    HashSet<std::string_view> seen;
    seen.reserve(ids.size());
    for (const I id : ids) {
        check_limits(500);
        names.push_back(to_json_string(get_name(id)));
        if (!seen.insert(names.back()).second) throw_unsupported_in_json(duplicate_description, names.back());
    }
    return names;
}

class JsonWriter {
public:
    JsonWriter(const Task& task, const std::function<void(std::string_view)>& write)
        : task_(task),
          write_(write),
          facts_(make_json_names(task.facts.get_ids(), "two propositions of one name",
                                 [&](FactId fact) { return task.get_text(fact); })),
          operators_(
              make_json_names(task.operators.get_ids(), "disjunctions, or two operators of one name",
                              [&](OpId op) { return task.names->get_text(task.operators[op].name); })) {}

    void write() {
        write_("{\n");
        if (!task_.name.empty()) write_(std::format("  \"name\": {},\n", to_json_string(task_.name)));
        std::vector<std::string_view> initial;
        task_.initial.for_each_true([&](FactId fact) { initial.emplace_back(facts_[fact]); });
        write_("  \"propositions\": ");
        write_names(facts_);
        write_(",\n  \"init\": ");
        write_names(initial);
        write_(std::format(",\n  \"goal\": {},\n", format_facts(task_.goal, true)));
        write_operators();
        write_groups("proposition_mutexes", task_.mutex_groups, facts_);
        write_groups("operator_mutexes", task_.operator_groups, operators_);
        write_("\n}\n");
    }

private:
    template <class NameList>
    void write_names(const NameList& names) const {
        write_("[");
        std::string_view separator;
        for (const std::string_view name : names) {
            check_limits(100);
            write_(std::exchange(separator, ", "));
            write_(name);
        }
        write_("]");
    }

    std::string format_facts(std::span<const Literal> literals, bool is_positive) const {
        std::string text = "[";
        for (const Literal literal : literals) {
            check_limits(20);
            if (literal.is_positive() == is_positive)
                text.append(text.size() > 1 ? ", " : "").append(facts_[literal.get_fact()]);
        }
        return text + ']';
    }

    void write_operators() {
        write_("  \"operators\": [");
        const bool has_costs = !task_.has_unit_costs();
        MutexLookup mutexes(task_);
        std::string_view separator = "\n";
        for (const OpId op : task_.operators.get_ids()) {
            check_limits(300);
            // An operator that adds two mutex facts is never applicable, and the reader would reject it.
            if (mutexes.find_mutex_pair(task_.effects[op])) continue;
            write_(std::format(
                R"({}    {{"name": {}, "pre": {}, "add": {}, "del": {})", std::exchange(separator, ",\n"),
                operators_[op], format_facts(task_.preconditions[op], true),
                format_facts(task_.effects[op], true), format_facts(task_.effects[op], false)));
            if (has_costs)
                write_(", \"cost\": " + format_cost(task_.operators[op].cost, task_.cost_decimals));
            write_("}");
        }
        write_("\n  ]");
    }

    template <class I>
    void write_groups(std::string_view key, const JaggedArray<GroupId, I>& groups,
                      const IdVector<I, std::string>& names) {
        if (groups.empty()) return;
        write_(std::format(",\n  \"{}\": [", key));
        for (const GroupId group : groups.get_ids()) {
            std::vector<std::string_view> members;
            for (const I member : groups[group]) members.emplace_back(names[member]);
            write_(group.index() > 0 ? ",\n    " : "\n    ");
            write_names(members);
        }
        write_("\n  ]");
    }

    const Task& task_;
    const std::function<void(std::string_view)>& write_;
    IdVector<FactId, std::string> facts_;
    IdVector<OpId, std::string> operators_;
};

}  // namespace

void write_json(const Task& task, const std::function<void(std::string_view)>& write) {
    check_is_strips(task);
    JsonWriter(task, write).write();
}

}  // namespace plansat
