// An explanation as terminal text. The verdict comes last, so that it stays on the screen.

#include "util/text.hpp"

#include <format>

#include "explain/explanation.hpp"
#include "explain/messages.hpp"
#include "explain/text_document.hpp"
#include "util/context.hpp"

namespace plansat::explanation {
namespace {

class TextWriter {
public:
    explicit TextWriter(const Explanation& explanation)
        : explanation_(explanation), task_(explanation.task), options_(explanation.options) {}

    std::string write_all() {
        write_title();
        if (explanation_.model) write_model(*explanation_.model);
        if (options_.shows_section(Section::Variables)) write_variables();
        if (explanation_.listing) write_constraints(*explanation_.listing);
        if (explanation_.sizes) write_sizes(*explanation_.sizes);
        if (explanation_.graph) write_graph(*explanation_.graph);
        if (explanation_.sas) write_sas(*explanation_.sas);
        if (explanation_.relaxation) write_relaxation(*explanation_.relaxation);
        if (explanation_.analysis) write_verdict(*explanation_.analysis);
        if (!explanation_.notes.empty() || document_.is_truncated()) document_.add_blank_line();
        for (const std::string& note : explanation_.notes) document_.add_paragraph("Note: " + note);
        if (document_.is_truncated())
            document_.add_line(
                "Long lists are truncated. Narrow them with --show, --family, --step or --name, or raise "
                "--limit.");
        return document_.get_text();
    }

private:
    std::size_t get_max_name_count() const { return options_.limit * names_per_line; }

    NameList truncate_names(const std::vector<std::string>& names) const {
        NameList list;
        for (const std::string& name : names) list.add(name, get_max_name_count());
        return list;
    }

    std::string get_name(FactId fact) const { return task_.get_text(fact); }
    std::string get_name(OpId op) const { return format_operator(task_, op); }

    /// The names of the items of `current` that the sorted `previous` lacks.
    template <class T>
    NameList list_new_names(const std::vector<T>& current, const std::vector<T>& previous) const {
        std::vector<std::string> names;
        for (const T item : current) {
            if (!std::ranges::binary_search(previous, item)) names.push_back(get_name(item));
        }
        return truncate_names(names);
    }

    template <class T>
    void write_pairs(std::string_view label, const TruncatedList<std::pair<T, T>>& list) {
        if (list.count == 0) return;
        NameList names{.count = list.count};
        for (const auto& [a, b] : list.items) names.items.push_back(get_name(a) + " / " + get_name(b));
        document_.add_names(std::format("{} ({}):", label, list.count), names, 2);
    }

    void write_counted_names(std::string_view label, const NameList& list) {
        document_.add_names(std::format("{} ({}):", label, list.count), list);
    }

    void write_entries(std::string_view label, const TruncatedList<Entry>& list) {
        document_.add_line(std::format("{} ({}):", label, list.count));
        for (const Entry& entry : list.items) {
            document_.add_line(entry.name, 2);
            for (const auto& [field, values] : entry.fields)
                document_.add_names(std::format("{}:", field), truncate_names(values), 4);
        }
        document_.add_omitted_count(list.count, list.items.size(), 2);
    }

    void write_groups(std::string_view label, const TruncatedList<NameList>& list) {
        document_.add_line(
            std::format("{} ({}){}", label, format_count(list.count, "group"), list.count > 0 ? ":" : ""));
        for (const NameList& group : list.items) document_.add_names("at most one of", group, 2);
        document_.add_omitted_count(list.count, list.items.size(), 2);
    }

    void write_title() {
        std::string text =
            std::format("{}: encoding {}, horizon {}", task_.name.empty() ? "task" : task_.name,
                        options_.encoding->name, explanation_.horizon);
        if (options_.as_written) text += ", as the textbook writes it";
        if (options_.drop)
            text += std::format(", without the family {}", get_choice_name(family_choices, *options_.drop));
        document_.add_line(text);
    }

    void write_model(const ModelView& view) {
        document_.add_heading("The model");
        write_counted_names("Propositions", view.propositions);
        if (view.derived.count > 0) write_counted_names("Derived propositions", view.derived);
        write_entries("Operators", view.operators);
        if (view.axioms.count > 0) document_.add_line(std::format("Axioms ({}):", view.axioms.count));
        for (const std::string& axiom : view.axioms.items) document_.add_line(axiom, 2);
        document_.add_omitted_count(view.axioms.count, view.axioms.items.size(), 2);
        write_counted_names("Initial conditions", view.initial);
        write_counted_names("Final conditions, the goal", view.goal);
        write_groups("Proposition mutexes", view.proposition_mutexes);
        if (view.operator_mutexes.count > 0) {
            write_groups("Operator mutexes", view.operator_mutexes);
        } else {
            document_.add_line(
                "Operator mutexes: none declared. Two operators interfere if one falsifies what the other "
                "needs.");
        }
    }

    void write_variables() {
        document_.add_heading(std::format("The variables ({})", explanation_.statistics.variables));
        document_.add_paragraph(std::format(
            "All are booleans. x@t is x in state t (0..{}), or in step t, which leads from state t to t+1.",
            explanation_.horizon));
        for (const auto& [kind, count] : count_variables_by_kind(explanation_.get_formula())) {
            document_.add_line(
                std::format("{} ({} at each time): {}", get_label(kind), count, get_description(kind)), 2);
        }
    }

    void write_constraints(const ConstraintListing& listing) {
        document_.add_heading(std::format("The constraints ({})", explanation_.statistics.count_clauses()));
        document_.add_line(options_.encoding->step_description);
        FamilyCounts counts = explanation_.statistics.families;
        for (const std::optional<Family> family : {options_.drop, options_.filter.family}) {
            if (family) counts.emplace(*family, 0);
        }
        for (const auto& [family, count] : counts) {
            if (options_.filter.family && family != *options_.filter.family) continue;
            const auto found = listing.families.find(family);
            const TruncatedList<Implication> list =
                found == listing.families.end() ? TruncatedList<Implication>() : found->second;
            const bool is_filtered = options_.filter.step || options_.filter.name;
            std::string size =
                is_filtered ? std::format("{} of {}", list.count, count) : std::to_string(count);
            if (family == options_.drop) size = "dropped";
            document_.add_blank_line();
            document_.add_line(std::format("{} ({}): {}", get_choice_name(family_choices, family), size,
                                           get_description(family)));
            for (const Implication& item : list.items)
                document_.add_line(format_constraint(explanation_.get_formula(), item, get_max_name_count()),
                                   2);
            document_.add_omitted_count(is_filtered ? list.count : static_cast<std::size_t>(count),
                                        list.items.size(), 2);
        }
        if (options_.filter.name && listing.steps_read < explanation_.horizon) {
            document_.add_line(std::format(
                "Only the first {} steps were searched; --step selects a later one.", listing.steps_read));
        }
    }

    void write_sizes(const std::vector<FormulaStatistics>& list) {
        document_.add_heading("The size in each encoding");
        std::vector<TextDocument::Row> rows{{""}, {"variables"}, {"constraints"}};
        std::set<Family> families;
        for (const FormulaStatistics& statistics : list) {
            rows[0].emplace_back(statistics.encoding->name);
            rows[1].push_back(std::to_string(statistics.variables));
            rows[2].push_back(std::to_string(statistics.count_clauses()));
            for (const auto& [family, count] : statistics.families) families.insert(family);
        }
        for (const Family family : families) {
            TextDocument::Row& row =
                rows.emplace_back(1, std::format("  {}", get_choice_name(family_choices, family)));
            for (const FormulaStatistics& statistics : list) {
                row.push_back(statistics.families.contains(family)
                                  ? std::to_string(statistics.families.at(family))
                                  : "-");
            }
        }
        if (!list.empty()) document_.add_table(rows);
        if (list.size() < encoding_choices.size())
            document_.add_line("The task is too large to build every encoding of it.");
    }

    void write_graph(const GraphView& view) {
        document_.add_heading("The planning graph");
        const GraphLayer empty_layer{};
        const std::size_t shown_count = std::min(view.layers.size(), options_.limit);
        for (std::size_t time = 0; time < shown_count; ++time) {
            const GraphLayer& layer = view.layers[time];
            const GraphLayer& previous = time == 0 ? empty_layer : view.layers[time - 1];
            document_.add_line(std::format("Layer {}: {}, {}", time,
                                           format_count(layer.facts.size(), "proposition"),
                                           format_count(layer.operators.size(), "operator")));
            document_.add_names("new propositions:", list_new_names(layer.facts, previous.facts), 2);
            write_pairs("exclusive propositions", layer.fact_mutexes);
            document_.add_names("new operators:", list_new_names(layer.operators, previous.operators), 2);
            write_pairs("operators that interfere", layer.interfering);
            write_pairs("operators with competing needs", layer.competing);
        }
        document_.add_omitted_count(view.layers.size(), shown_count, 0);
        document_.add_paragraph(format_graph_summary(view));
    }

    void write_sas(const SasSummary& view) {
        document_.add_heading("SAS+");
        document_.add_line(std::format("Variables ({}):", view.variables.count));
        for (const Entry& entry : view.variables.items) {
            const std::vector<std::string>& values = entry.fields.front().second;
            document_.add_names(std::format("{} ({}):", entry.name, format_count(values.size(), "value")),
                                truncate_names(values), 2);
        }
        document_.add_omitted_count(view.variables.count, view.variables.items.size(), 2);
        document_.add_line(std::format("Product of the domains: {}", view.product));
        document_.add_line(std::format("Reachable states: {}{}",
                                       explanation_.states.complete ? "" : "more than ",
                                       explanation_.states.states));
        write_entries("Operators", view.operators);
    }

    void write_relaxation(const RelaxedView& view) {
        document_.add_heading("The delete relaxation");
        if (view.plan) {
            std::vector<std::string> names;
            for (const OpId op : *view.plan) names.push_back(get_name(op));
            write_counted_names("Relaxed plan", truncate_names(names));
        } else {
            document_.add_line("Even without deletes there is no plan.");
        }
        document_.add_line("Heuristic values of the initial state:");
        for (const Estimate& item : view.estimates) {
            document_.add_line(
                std::format("{:<9} {:>4}{}", item.heuristic->name,
                            item.value ? format_cost(*item.value, task_.cost_decimals) : "infinite",
                            item.admissible ? "  (admissible)" : ""),
                2);
        }
    }

    void write_verdict(const HorizonAnalysis& analysis) {
        document_.add_heading(std::format("Horizon {}: {}", analysis.horizon, format_headline(analysis)));
        if (analysis.trace) write_actions(*analysis.trace);
        if (analysis.trace) write_states(analysis);
        document_.add_paragraph(format_reason(task_, analysis));
        if (analysis.violated.count > 0)
            document_.add_line("The missing constraints that would have ruled it out:");
        for (const Implication& item : analysis.violated.items)
            document_.add_line(format_constraint(explanation_.get_formula(), item, get_max_name_count()), 2);
        if (analysis.violated.count > analysis.violated.items.size()) {
            document_.add_line(
                std::format("... and {} more", analysis.violated.count - analysis.violated.items.size()), 2);
        }
        for (const std::string& remark : format_remarks(task_, analysis)) document_.add_paragraph(remark);
        if (explanation_.unsolvability_reason)
            document_.add_paragraph(format_unsolvability(*explanation_.unsolvability_reason));
    }

    void write_actions(const ExecutionTrace& trace) {
        for (std::size_t action = 0; action < trace.plan.ops.size(); ++action) {
            const bool fails = trace.failure && trace.failure->action == action;
            document_.add_line(std::format("step {}: {}{}", trace.plan.steps[action],
                                           get_name(trace.plan.ops[action]),
                                           fails ? "   <- breaks here" : ""));
            if (trace.failure) continue;
            for (const std::string& text : format_causal_links(task_, trace, action))
                document_.add_line(text, 4);
        }
        if (trace.plan.ops.empty()) document_.add_line("No operator runs.");
    }

    /// One row for each proposition that is ever true.
    void write_states(const HorizonAnalysis& analysis) {
        const std::size_t max_count = get_max_name_count();
        const int last = static_cast<int>(std::min(static_cast<std::size_t>(analysis.horizon), max_count));
        TruncatedList<TextDocument::Row> rows{{{"state"}}};
        for (int time = 0; time <= last; ++time) rows.items[0].push_back(std::to_string(time));
        for (const FactId fact : task_.facts.get_ids()) {
            if (task_.facts[fact].kind == FactKind::Auxiliary) continue;
            check_limits(50 * Work{last + 1});
            TextDocument::Row row{get_name(fact)};
            for (int time = 0; time <= last; ++time)
                row.emplace_back(1, get_state_marker(analysis, fact, time));
            if (std::count(row.begin() + 1, row.end(), ".") <= last) rows.add(std::move(row), max_count);
        }
        document_.add_blank_line();
        document_.add_line(analysis.is_spurious()
                               ? "The states that the model claims (X true, . false, ! claimed true "
                                 "but false, ? the reverse):"
                               : "The states (X true, . false):");
        document_.add_table(rows.items);
        document_.add_omitted_count(rows.count, max_count, 2);
        if (last < analysis.horizon)
            document_.add_line(std::format("... and {} more states", analysis.horizon - last), 2);
        document_.add_blank_line();
    }

    char get_state_marker(const HorizonAnalysis& analysis, FactId fact, int time) const {
        const std::vector<State>& executed_states = analysis.trace->states;
        const auto index = static_cast<std::size_t>(time);
        const bool value =
            analysis.is_spurious()
                ? analysis.model.holds(explanation_.get_formula().get_state_variables(time)[fact])
                : executed_states[index].holds(fact);
        if (index < executed_states.size() && executed_states[index].holds(fact) != value)
            return value ? '!' : '?';
        return value ? 'X' : '.';
    }

    const Explanation& explanation_;
    const Task& task_;
    const Options& options_;
    TextDocument document_;
};

}  // namespace

std::string render_text(const Explanation& explanation) { return TextWriter(explanation).write_all(); }

}  // namespace plansat::explanation
